def calendar(*events):
    body = "".join(f"BEGIN:VEVENT\n{event.replace(' ', chr(10))}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\n{body}END:VCALENDAR\n"


def test_a_series_is_unrolled_up_to_now_with_its_exceptions(bring, logged):
    berlin = "TZID=Europe/Berlin"
    series = f"UID:1 SUMMARY:gym DTSTART;{berlin}:20260218T180000 DURATION:PT1H RRULE:FREQ=WEEKLY"
    moved = f"UID:1 SUMMARY:gym RECURRENCE-ID;{berlin}:20260304T180000 DTSTART;{berlin}:20260305T070000"
    bring(calendar(f"{series} EXDATE;{berlin}:20260225T180000", f"{moved} DURATION:PT30M"))
    assert logged() == ["2026-02-18 18:00 60 gym", "2026-03-05 07:00 30 gym"]


def test_events_that_are_no_entries_are_accounted_for(bring, fates, logged):
    content = calendar(
        "SUMMARY:birthday DTSTART;VALUE=DATE:20260301 RRULE:FREQ=YEARLY",
        "SUMMARY:dentist DTSTART:20260302T090000Z DTEND:20260302T100000Z STATUS:CANCELLED",
        "SUMMARY:reminder DTSTART:20260303T090000Z",
        "SUMMARY:trip DTSTART:20260401T090000Z DTEND:20260401T100000Z",
    )
    assert fates(bring(content)) == {
        "lasts all day": [1],
        "cancelled": [2],
        "no length": [3],
        "has not happened yet": [4],
    }
    assert logged() == []


def test_a_calendar_that_is_cut_short_or_broken_is_refused(bring):
    event = "SUMMARY:tick DTSTART:20200101T000000Z DURATION:PT1S"
    assert "export it again" in bring(calendar(event)[:-20], fails=True)
    assert "event at line 7 is not valid" in bring(calendar(event, "DTSTART:soon"), fails=True)


def test_a_rule_that_is_endless_or_never_matches_costs_no_other_event(bring, fates, logged):
    event = "DTSTART:20200101T090000Z DURATION:PT1H RRULE:FREQ="
    never = f"UID:2 SUMMARY:tv {event}DAILY;BYMONTH=2;BYMONTHDAY=30"
    leap = f"UID:3 SUMMARY:games {event}YEARLY;BYMONTH=2;BYMONTHDAY=29".replace("T09", "T11")
    assert fates(bring(calendar(f"UID:1 {event}SECONDLY", never, leap)))["repeats more often than daily"] == [
        1
    ]
    assert [line[:10] for line in logged()] == ["2020-01-01", "2020-01-01", "2020-02-29", "2024-02-29"]


def test_a_zone_that_the_calendar_defines_is_used(bring, journal):
    offsets = "TZOFFSETFROM:-0300 TZOFFSETTO:-0300"
    zone = f"TZID:Atlantis BEGIN:STANDARD DTSTART:19700101T000000 {offsets} END:STANDARD"
    definition = f"BEGIN:VTIMEZONE {zone} END:VTIMEZONE END:VCALENDAR".replace(" ", "\n")
    event = "SUMMARY:tv DTSTART;TZID=Atlantis:20260302T090000 DURATION:PT1H BEGIN:VALARM END:VALARM"
    bring(calendar(event).replace("END:VCALENDAR", definition))
    assert journal.latest().start.isoformat() == "2026-03-02T09:00:00-03:00"
