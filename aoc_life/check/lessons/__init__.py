"""The judges of the lessons' exercises, kept here so that a check cell gives nothing away.

Each public function of a module in this folder is the judge of the exercise that has its name.
It gets the reader's answers, none of them blank, and returns a `Verdict`. An `InputError` or a
`LimitError` that it raises is a wrong answer's verdict. Any other error is the judge's own fault.

The website runs the judges of lessons 1 to 4 with no compiled engine. So they use the plain
references, and numbers that tests/check/test_constants.py works out afresh.
"""
