"""Tiny surveys in the layout of BLS's zip files."""

import zipfile
from random import Random

from models.atus.reader import ACTIVITY_COLUMNS, RESPONDENT_COLUMNS

HOME, WORKPLACE, CAR = 1, 2, 12
WORKDAY = [
    ("010101", HOME, 180),
    ("010201", HOME, 30),
    ("110101", HOME, 20),
    ("180501", CAR, 40),
    ("050101", WORKPLACE, 210),
    ("110101", WORKPLACE, 45),
    ("050101", WORKPLACE, 255),
    ("180501", CAR, 40),
    ("020201", HOME, 40),
    ("110101", HOME, 30),
    ("120303", HOME, 220),
    ("010101", HOME, 510),
]
DAY_OFF = [
    ("010101", HOME, 280),
    ("110101", HOME, 30),
    ("020101", HOME, 110),
    ("180701", CAR, 15),
    ("070101", 6, 50),
    ("180701", CAR, 15),
    ("110101", HOME, 40),
    ("130131", 9, 90),
    ("120312", HOME, 210),
    ("110101", HOME, 40),
    ("120303", HOME, 260),
    ("010101", HOME, 540),
]
SEGMENT_JOBS = (4920, 2340, 3930, 310)


def write_table(path, rows):
    lines = [",".join(rows[0]), *(",".join(map(str, row.values())) for row in rows)]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{path.stem}.dat", "\n".join(lines) + "\n")


def write_year(folder, people, year=2019):
    """Each person has `diary`, a list of (code, place, minutes), perhaps `ages`, and respondent columns."""
    activities, respondents, roster = [], [], []
    weight = "TU20FWGT" if year == 2020 else "TUFINLWGT"
    for number, person in enumerate(people):
        case = {"TUCASEID": year * 10**10 + number}
        for line, (code, place, minutes) in enumerate(person["diary"], 1):
            values = (line, code[:2], code[2:4], code[4:], place, minutes)
            activities.append(case | dict(zip(ACTIVITY_COLUMNS, values, strict=True)))
        answers = dict.fromkeys(RESPONDENT_COLUMNS.values(), -1) | {"TUDIARYDAY": 2, "TELFS": 5, weight: 1.5}
        respondents.append(case | {column: person.get(column, value) for column, value in answers.items()})
        roster += [
            case | {"TULINENO": line, "TEAGE": age, "TESEX": 1, "TERRP": 18 if line == 1 else 22}
            for line, age in enumerate(person.get("ages", [40]), 1)
        ]
    for table, rows in (("act", activities), ("resp", respondents), ("rost", roster)):
        write_table(folder / f"atus{table}_{year}.zip", rows)
    return folder


def write_survey(folder, people=70):
    """Office workers, who work from Monday to Friday. The first twenty are in the paper's segments."""
    random = Random(0)

    def person(number):
        day = number % 7 + 1  # Sunday is 1.
        usual = DAY_OFF if day in (1, 7) else WORKDAY
        diary = [(code, place, minutes + random.choice([-5, 0, 5])) for code, place, minutes in usual]
        job = SEGMENT_JOBS[number % 4] if number < 20 else 1000
        return {"diary": diary, "TUDIARYDAY": day, "TELFS": 1, "TRDTOCC1": 3, "TEIO1OCD": job}

    return write_year(folder, [person(number) for number in range(people)])
