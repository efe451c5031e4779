from datetime import date

from clubs.importing.readers.found import FoundNight, Note, Sums
from clubs.importing.readers.questions import Question, questions, settle
from clubs.importing.readers.uploads import read_upload
from clubs.rules.points import as_number
from clubs.rules.scoring import Scoring, score_night

TODAY = date(2025, 6, 1)


class Read:
    """What one file gives, with these answers to its questions."""

    def __init__(self, content, name="results", zone="UTC", labels=None, **answers):
        content = content.encode() if isinstance(content, str) else content
        findings = list(read_upload([(name, content)], zone, 10_000, "", {name: labels or {}}))
        unsettled = [one for one in findings if isinstance(one, FoundNight)]
        self.asked = [question.kind for question in questions(unsettled)]
        given = {question: answers.get(question.kind) for question in questions(unsettled)}
        given[Question(name, "date")] = answers.get("date")
        sums = [one for one in findings if isinstance(one, Sums)]
        settled = list(settle(unsettled, sums, given, TODAY))
        self.totals = dict(pair for one in settled if isinstance(one, Sums) for pair in one.totals)
        notes = [one for one in [*findings, *settled] if isinstance(one, Note)]
        self.nights = [one for one in settled if isinstance(one, FoundNight)]
        self.skipped = [str(note.problem) for note in notes if note.is_left_out]
        self.remarks = [str(note.problem) for note in notes if not note.is_left_out]

    @property
    def places(self):
        return {night.name or str(night.date): of(night, "place") for night in self.nights}


def of(found, field):
    return {found.people[one.member].name: getattr(one, field) for one in found.night.results}


def points(found):
    scored = score_night(found.night, Scoring()).points
    return {person.name: as_number(n) for person, n in zip(found.people, scored, strict=True)}
