from dataclasses import replace

import streamlit as st

from softmeans.tables import TableError
from softmeans.tables.photos import MAX_BYTES, PHOTOS, built_in_photo, read_photo
from softmeans.tables.wording import counted
from softmeans.ui.state.scene import MOST_K, UPLOAD
from softmeans.ui.state.session import change, scene
from softmeans.ui.state.upload import Upload
from softmeans.ui.state.visit import visit
from softmeans.ui.widgets.binding import bound
from softmeans.ui.widgets.chart import show_run
from softmeans.ui.widgets.controls import choose, select
from softmeans.ui.widgets.page import open_page
from softmeans.ui.widgets.starts import new_start_button
from softmeans.ui.widgets.uploads import file_box
from softmeans.ui.work import pictures


def take(upload: Upload) -> None:
    try:
        visit().photo = Upload(upload.name, read_photo(upload.data, upload.name))
    except TableError as error:
        visit().notes = [str(error)]
    else:
        change(photo=UPLOAD)


page, own = open_page("picture", names_data=False), visit().photo
with page.toolbar:
    titles = {name: photo.title for name, photo in PHOTOS.items()}
    name = select("Photograph", "photo", titles | ({UPLOAD: own.name} if own else {}), width=150)
    with st.popover("Your own", icon=":material/upload:"):
        file_box("A JPEG, a PNG or another picture", take, MAX_BYTES)
    wanted = st.number_input("Colours, K", 2, MOST_K, width=130, **bound("colours"))
    by_steps = (
        choose("Show", "repaint", {"lloyd": "Lloyd's steps", "temperature": "Temperature"})
        == "lloyd"
    )
    if by_steps:
        new_start_button()

png, credit = (
    (own.data, "") if own and name == UPLOAD else (built_in_photo(name), PHOTOS[name].credit)
)
if (k := pictures.most_colours(png, wanted)) < wanted:
    page.tell(f"This picture has only {counted(k, 'colour')}.")
film = pictures.repainting(png, k, scene().seed if by_steps else None)
credited = replace(film, key=f"{film.key} {credit}")
show_run(credited, film)
page.offer_file(credited)
