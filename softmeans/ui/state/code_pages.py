"""The code page in which a visitor's spreadsheet saves text that is not Unicode."""

from softmeans.tables.reading.text import WESTERN

LANGUAGES = {
    "windows-1250": "cs sk pl hu sl hr bs ro sq sr-latn",
    "windows-1251": "ru uk be bg mk sr kk ky mn",
    "windows-1253": "el",
    "windows-1254": "tr az",
    "windows-1255": "he",
    "windows-1256": "ar fa ur",
    "windows-1257": "et lv lt",
    "cp874": "th",
    "cp932": "ja",
    "gb18030": "zh",
    "big5": "zh-tw zh-hk zh-hant",
    "cp949": "ko",
}
PAGES = {language: page for page, languages in LANGUAGES.items() for language in languages.split()}


def code_page_for(locale: str | None) -> str:
    language, *rest = (locale or "").lower().split("-")
    return PAGES.get("-".join([language, *rest[:1]])) or PAGES.get(language, WESTERN)
