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


def test_a_calendar_that_is_cut_short_or_endless_is_refused(bring):
    event = "SUMMARY:tick DTSTART:20200101T000000Z DURATION:PT1S"
    assert "export it again" in bring(calendar(event)[:-20], fails=True)
    assert "more often than daily" in bring(calendar(f"{event} RRULE:FREQ=SECONDLY"), fails=True)
