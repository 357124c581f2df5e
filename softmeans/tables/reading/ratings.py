"""Rating scales in words, in their order."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

NO_ANSWER = re.compile(
    r"(?:i )?(?:do ?n.t|do not) know|not applicable|no answer|prefer not to .*|na"
)

# Two-sided scales are a strength and a side: "somewhat" + "disagree".
SIDES = "agree|satisfied|likely|important|happy|comfortable|familiar|interested|useful|helpful"
TWO_SIDED = re.compile(rf"(?:(\w+) )?(dis|un|not )?(?:{SIDES})(?: (\w+))?")
STRENGTHS = {"slightly": 1, "somewhat": 2, "fairly": 2, "moderately": 2, None: 3, "mostly": 3}
STRENGTHS |= {"very": 4, "strongly": 4, "extremely": 5, "completely": 5, "totally": 5}
MIDDLE = re.compile(r"neutral|undecided|neither .*")

ONE_SIDED = (
    "never|almost never|rarely|seldom|occasionally|sometimes|often|frequently|usually|very often"
    "|most of the time|almost always|always",
    "terrible|very poor|very bad|poor|bad|below average|fair|average|above average|good|very good"
    "|excellent",
    "none|very low|low|medium|moderate|high|very high",
    "not at all|a little|slightly|somewhat|moderately|quite a bit|a lot|very|very much|extremely",
    "never|yearly|monthly|weekly|daily",
    "stimme überhaupt nicht zu|stimme nicht zu|stimme eher nicht zu|teils/teils|weder noch"
    "|stimme eher zu|stimme zu|stimme voll zu|stimme voll und ganz zu",
    "pas du tout d'accord|pas d'accord|plutôt pas d'accord|ni d'accord ni pas d'accord"
    "|plutôt d'accord|d'accord|tout à fait d'accord",
    "totalmente en desacuerdo|muy en desacuerdo|en desacuerdo|ni de acuerdo ni en desacuerdo"
    "|de acuerdo|muy de acuerdo|totalmente de acuerdo",
)
NUMBERED = re.compile(r"(\d\d?)(?:\s*[-–=:.)(]\s*\D+)?")  # 1 - Poor, 2, 3, 4 - Good


def plainly(word: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", word).casefold().split()).rstrip(".")


def scale_of(words: Iterable[str]) -> tuple[str, dict[str, float]] | None:
    """The family of scales that holds all these answers, and each one's place in it."""
    answers = {word for word in map(plainly, words) if not NO_ANSWER.fullmatch(word)}
    if len(answers) < 2:
        return None
    families = {"two-sided": _two_sided_place, "numbered": _numbered_place}
    for family, place_of in families.items():
        places = {word: place for word in answers if (place := place_of(word)) is not None}
        if len(places) == len(answers) == len(set(places.values())):
            sides = re.findall(SIDES, " ".join(sorted(answers)))
            return (sides[0] if sides else family), places
    for scale in ONE_SIDED:
        if answers <= set(steps := scale.split("|")):
            return scale, {word: steps.index(word) for word in answers}
    return None


def in_order(scales: Sequence[dict[str, float]]) -> tuple[str, ...]:
    """The words of one family's columns. An answer that nobody gave still takes up its step."""
    words = {place: word for scale in scales for word, place in scale.items()}
    places = set(words)
    if all(NUMBERED.fullmatch(word) for word in words.values()):
        places |= set(range(1, int(max(places))))
    elif min(places) < 0:
        places |= {-place for place in places}
    return tuple(words.get(place, "") for place in sorted(places))


def _two_sided_place(word: str) -> float | None:
    if MIDDLE.fullmatch(word):
        return 0
    if not (found := TWO_SIDED.fullmatch(word.replace("not at all", "extremely not"))):
        return None
    adverb, negated = found[1] or found[3], bool(found[2]) or found[1] == "not"
    strength = STRENGTHS.get(None if adverb == "not" else adverb)
    return strength and (-strength if negated else strength)


def _numbered_place(word: str) -> float | None:
    return int(found[1]) if (found := NUMBERED.fullmatch(word)) else None
