import io
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from algorithms import fit_kmeans, fit_mixture, soft_assign
from softmeans.charts.em import em_run
from softmeans.charts.figure import to_figure
from softmeans.charts.film import REST
from softmeans.charts.lloyd import lloyd_run
from softmeans.charts.numerals import change_in
from softmeans.charts.palette import HUES, Legend, rgb
from softmeans.charts.picture import lloyd_picture, temperature_picture
from softmeans.charts.shading import responsibility_shading
from softmeans.charts.temperature import dial_variances, temperature_film
from softmeans.charts.view import make_view, plain_view
from softmeans.tables import TableError, default_recipe, load_example, prepare, table_from
from softmeans.tables.photos import CHANNELS, built_in_photo, pixels_of, read_photo

THREE = Legend.plain(3)


def view_of(source, **changes):
    table = table_from(source)
    return make_view(prepare(table, replace(default_recipe(table), **changes)))


def decoded(uri):
    return np.asarray(Image.open(io.BytesIO(b64decode(uri.partition(",")[2]))).convert("RGBA"))


def at(shading, frame, places):
    pixels, (start, stop) = decoded(shading.images[shading.entries[frame]]), shading.corners
    x, y = ((places - start) / (stop - start) * pixels.shape[1::-1]).astype(int).T
    return pixels[y, x]


@pytest.mark.parametrize("background", ["#ffffff", "#11141d"])
def test_every_cluster_colour_has_contrast_on_both_themes(background):
    channels = rgb([background, *HUES]) / 255
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    page, *hues = linear @ [0.2126, 0.7152, 0.0722] + 0.05
    assert min(max(hue / page, page / hue) for hue in hues) >= 3


def test_a_hover_gives_the_tables_own_cells():
    frame = pd.DataFrame({"a": [0, 1.1, 7.3, 2.9, np.nan], "b": [3, 0, 1.5, 9, 4], "c": [*"xxyyx"]})
    cloud = view_of(frame, missing="median", columns=(*"abc",)).cloud([None], THREE)
    assert dict(zip(cloud.columns, cloud.values, strict=True)) == {
        "a": ["0", "1.1", "7.3", "2.9", "missing"],
        "b": ["3", "0", "1.5", "9", "4"],
        "c": [*"xxyyx"],
    }


def test_a_hover_says_what_it_leaves_out():
    wine = view_of(load_example("wine")).cloud([np.full((178, 4), 0.25)], Legend.plain(4))
    assert (len(wine.columns), wine.unlisted, wine.shares[0, 0].tolist()) == (13, "", [25] * 4)
    wide = view_of(pd.DataFrame(np.random.default_rng(0).normal(size=(9, 20))).add_prefix("c"))
    cloud = wide.cloud([np.full((9, 10), 0.1)], Legend.plain(10))
    assert cloud.unlisted == "and 7 more columns"
    assert (cloud.members[0, 0, -1], cloud.shares[0, 0].tolist()) == (REST, [10, 10, 10, 70])


def test_a_spike_does_not_flatten_the_other_bells():
    rng = np.random.default_rng(0)
    X = np.concatenate([np.zeros(90), rng.normal(5, 1, 105), rng.normal(12, 1, 105)])[:, None]
    fit = fit_mixture(X, 3, init=[[0], [5], [12]])
    assert fit.collapsed[0]
    bells = em_run(plain_view(X, ["x"]), fit, THREE).plot.marks[0].points[-1]
    assert (np.ptp(bells[..., 1], axis=1) > 0.5).all()


def test_the_hot_end_is_called_equal_only_if_it_is():
    for values, equal in [
        (np.linspace(0, 1, 300), True),
        (np.append(np.linspace(0, 1, 300), 9), False),
    ]:
        view = plain_view(X := values[:, None], ["x"])
        fit = fit_kmeans(X, 2)
        variances = dial_variances(fit.inertia / X.size, X.var())
        caption = temperature_film(view, variances, fit.centers, (0, 1), X.var()).timeline.captions[
            -1
        ]
        assert ("almost equally" in caption) == equal


def test_a_fall_is_written_with_enough_digits_to_see():
    assert change_in("J", 15104.3, 15104.21) == "J falls to 15,104.21"
    assert change_in("J", 2.0, 2.0) == "J stays at 2"


def test_an_empty_centre_and_scaled_units_are_mentioned():
    view = view_of(load_example("faithful"))
    fit = fit_kmeans(view.prepared.X, 3, init=[[-1, -1], [50, 50], [1, 1]])
    run = lloyd_run(view, fit, THREE, fit.inertia)
    assert all("Centre 2 has no rows" in caption for caption in run.captions[1:])
    assert "after scaling" in run.key
    assert not view_of(load_example("faithful"), scaling="none").units_note


@pytest.mark.parametrize("name", ["faithful", "iris"])
def test_the_plane_is_painted_by_responsibility(name):
    view = view_of(load_example(name))
    centers, variances = fit_kmeans(view.prepared.X, 3).centers, np.array([0.5, 3])
    shading = responsibility_shading(view, np.array([centers] * 2), variances, THREE)
    on_plane = np.array([view.lift(dot, view.rows.mean(axis=0)) for dot in view.dots])
    for frame, variance in enumerate(variances):
        expected = soft_assign(on_plane, centers, variance) @ rgb(THREE.colors)
        assert_allclose(at(shading, frame, view.dots)[:, :3], expected, atol=12)


def test_the_density_is_darkest_at_the_means_and_is_saved_too():
    view = view_of(load_example("faithful"))
    fit = fit_mixture(view.prepared.X, 2)
    shading = em_run(view, fit, Legend.plain(2)).plot.marks[0]
    places = view.project(np.array([*fit.means, fit.means.mean(axis=0), [-1.5, 1.5]]))
    first, second, between, far = at(shading, -1, places)[:, 3]
    assert min(first, second) > 2 * between > far == 0


@pytest.fixture(scope="module")
def dahlia():
    pixels = pixels_of(built_in_photo("dahlia"))[::4, ::4]
    view = plain_view(pixels.reshape(-1, 3).astype(float), CHANNELS)
    return view, pixels, fit_kmeans(view.prepared.X, 5)


def test_a_picture_is_repainted_in_its_centres_colours(dahlia):
    view, pixels, fit = dahlia
    film, expected = lloyd_picture(*dahlia), np.rint(fit.centers[fit.labels])
    assert_allclose(decoded(film.panels[0].marks[0].images[-1])[..., :3].reshape(-1, 3), expected)
    count = len(view.prepared.X)
    assert (
        f"{(count * 3 / 8 + 15) / 1000:.3g} kB instead of {pixels.size / 1000:.3g} kB"
        in film.timeline.captions[-1]
    )
    assert to_figure(film).frames[-1].layout.images[0].source == film.panels[0].marks[0].images[-1]
    cold, *_, hot = map(decoded, temperature_picture(*dahlia).panels[0].marks[0].images)
    assert_allclose(cold[..., :3].reshape(-1, 3), expected)
    assert hot[..., :3].std(axis=(0, 1)).max() < 0.2 * pixels.std(axis=(0, 1)).max()


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def test_photographs_as_cameras_and_editors_save_them():
    turned = Image.Exif()
    turned[0x0112] = 6
    sideways = saved(Image.new("RGB", (3000, 1500), "red"), "jpeg", exif=turned)
    assert pixels_of(read_photo(sideways, "a.jpg")).shape == (420, 210, 3)
    for image, kind, colour in [
        (Image.new("RGBA", (9, 9)), "png", [255] * 3),
        (Image.new("I;16", (9, 9), 0x8000), "png", [128] * 3),
        (Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "tiff", [0, 255, 255]),
    ]:
        assert pixels_of(read_photo(saved(image, kind), "a"))[0, 0].tolist() == colour


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"x,y\n1,2\n", "not a picture"),
        (built_in_photo("pagoda")[:5000], "damaged"),
        (saved(Image.new("1", (9000, 9000)), "png"), "60,000,000 pixels"),
    ],
    ids=["a table", "cut short", "huge"],
)
def test_what_is_no_photograph_is_refused_by_name(data, words):
    with pytest.raises(TableError, match=f"“a.png”.*{words}"):
        read_photo(data, "a.png")
