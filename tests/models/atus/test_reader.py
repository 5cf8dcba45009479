import zipfile

import numpy as np
import pytest

from models.atus.reader import SurveyError, read_survey
from models.episodes import DAY
from models.profile import Occupation, Profile
from tests.surveys import DAY_OFF, HOME, WORKDAY, WORKPLACE, write_survey, write_table, write_year

SHORT_DAY = [
    ("010101", HOME, 200),
    ("010102", HOME, 40),
    ("120303", HOME, 60),
    ("120312", HOME, 780),
    ("010101", HOME, 500),
]


def names(history):
    return [history.vocabulary.names[activity] for activity in history.activity]


def test_a_diary_is_a_history_with_repeats_merged(tmp_path):
    survey = read_survey(write_year(tmp_path, [{"diary": WORKDAY}, {"diary": SHORT_DAY, "TUDIARYDAY": 1}]))
    by_kind, by_code = survey.by_kind().history(1), survey.by_code().history(1, week=2)
    assert names(by_kind) == ["sleep", "tv", "reading", "sleep"]
    assert names(by_code) == ["0101", "1203", "0101"]
    assert by_code.minutes.tolist() == [240, 840, 500]
    assert (by_code.start - 20 * DAY).tolist() == [240, 480, 1320]
    assert by_code.is_weekend(by_code.start).all()


def test_the_first_episode_is_censored_and_the_last_runs_past_four(tmp_path):
    diaries = read_survey(write_year(tmp_path, [{"diary": SHORT_DAY}])).by_code()
    assert diaries.history(0).longest.tolist() == [np.inf, 840, 500]
    assert diaries.cut().minutes.tolist() == [240, 840, 360]


def test_diaries_can_be_chosen_in_any_order(tmp_path):
    people = [{"diary": WORKDAY}, {"diary": SHORT_DAY}, {"diary": DAY_OFF, "TUDIARYDAY": 7}]
    diaries = read_survey(write_year(tmp_path, people)).by_kind()
    chosen = diaries[np.array([2, 1, 2])]
    assert chosen.people.weekday.tolist() == [5, 0, 5]
    assert [names(chosen.history(row)) for row in range(3)] == [names(diaries.history(r)) for r in (2, 1, 2)]


@pytest.mark.parametrize(
    ("episode", "kind"),
    [
        (("020201", HOME, 30), "cooking"),
        (("020203", HOME, 30), "chores"),
        (("180501", HOME, 30), "commute"),
        (("170501", HOME, 30), "commute"),
        (("180701", HOME, 30), "travel"),
        (("120101", HOME, 30), "social"),
        (("120101", WORKPLACE, 30), "break"),
        (("120101", WORKPLACE, 120), "social"),
        (("500106", HOME, 30), "other"),
    ],
)
def test_codes_and_places_give_kinds(tmp_path, episode, kind):
    assert names(read_survey(write_year(tmp_path, [{"diary": [episode]}])).by_kind().history(0)) == [kind]


@pytest.mark.parametrize(
    ("answers", "profile"),
    [
        ({"TELFS": 1, "TRDTOCC1": 3, "ages": [40, 38, 6]}, Profile(Occupation.OFFICE, True)),
        ({"TELFS": 2, "TRDTOCC1": 19, "ages": [50, 19]}, Profile(Occupation.MANUAL, False)),
        ({"TELFS": 1, "TRDTOCC1": 13, "TESCHFT": 1, "TEHRUSLT": 12}, Profile(Occupation.STUDENT, False)),
        ({"TELFS": 1, "TRDTOCC1": 13, "TESCHFT": 1, "TEHRUSLT": 40}, Profile(Occupation.SERVICE, False)),
        ({"ages": [70]}, Profile(Occupation.RETIRED, False)),
        ({"ages": [16, 12]}, Profile(Occupation.NOT_EMPLOYED, False)),
    ],
)
def test_answers_give_a_profile(tmp_path, answers, profile):
    assert read_survey(write_year(tmp_path, [{"diary": WORKDAY} | answers])).people.profile(0) == profile


def test_a_year_needs_only_its_activity_file(tmp_path):
    write_year(tmp_path, [{"diary": WORKDAY}], 2017)
    (tmp_path / "atusresp_2017.zip").unlink()
    (tmp_path / "atusrost_2017.zip").unlink()
    (tmp_path / "atusact_2017.zip").rename(tmp_path / "atusact-2017.zip")
    write_year(tmp_path, [{"diary": DAY_OFF, "TU20FWGT": weight} for weight in (10, 30)], 2020)
    survey = read_survey(tmp_path)
    assert survey.people.weekday.tolist() == [-1, 0, 0]
    assert survey.people.weight.tolist() == [1, 0.5, 1.5]
    assert survey.people.profile(0) == Profile()
    assert survey.start[survey.bounds[:-1]].tolist() == [240] * 3


def test_teachers_were_renumbered_in_2020(tmp_path):
    for year in (2019, 2020):
        write_year(tmp_path, [{"diary": WORKDAY, "TEIO1OCD": job} for job in (2340, 2360, "0310")], year)
    people = read_survey(tmp_path).people
    assert people.segments()["other teachers"].tolist() == [True, False, False, False, True, False]
    assert people.in_a_segment().tolist() == [True, False, True, False, True, True]


def test_a_folder_without_the_survey_says_what_to_put_there(tmp_path):
    with pytest.raises(SurveyError, match=r"put atusact-YEAR\.zip"):
        read_survey(tmp_path / "missing")


def holding(name, text):
    def damage(path):
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(name, text)

    return damage


HEADER = "TUCASEID,TULINENO,TEAGE,TESEX,TERRP\n"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "cannot be read"),
        (holding("notes.txt", ""), r"no \.dat file"),
        (holding("a.dat", ""), "no column TUCASEID"),
        (holding("a.dat", HEADER), "no rows"),
        (holding("a.dat", HEADER + "1,1,forty,1,18\n"), "forty"),
        (holding("a.dat", HEADER + "1,1,NaN,1,18\n"), "NaN"),
        (holding("a.dat", HEADER + "#N/A,1,40,1,18\n"), "#N/A"),
        (holding("a.dat", HEADER + "1,1,40,1,18\n"), "lacks people"),
        (lambda path: write_table(path, [{"TUCASEID": 1}]), "no column TULINENO"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_damaged_file_is_named(tmp_path, damage, cause):
    damage(write_survey(tmp_path, 3) / "atusrost_2019.zip")
    with pytest.raises(SurveyError, match=rf"atusrost_2019\.zip.*{cause}"):
        read_survey(tmp_path)


def test_a_diary_longer_than_a_day_is_refused(tmp_path):
    with pytest.raises(SurveyError, match="do not fit in a day"):
        read_survey(write_year(tmp_path, [{"diary": WORKDAY + WORKDAY}]))
