"""What lesson 8 says of its chart and its gate."""


def claim_a_boiling_soup_is_dear_and_a_settled_one_is_cheap(lesson):
    gun, soup = (line.get_ydata() for line in lesson.chart("cost of a doubling").lines)
    assert max(gun[5:]) < 1.5 * min(gun[5:])
    assert list(soup[1:9]) == sorted(soup[1:9]) and min(soup[:9]) > max(gun)
    assert max(soup[10:]) < min(gun[10:])
    assert 2**8 < lesson.run("soup.census().settled") < 2**10


def claim_the_gate_is_an_and_gate(lesson):
    assert lesson.run("[output(gate(a, b).advance(10**15)) for a, b in inputs]") == [0, 0, 0, 1]


def claim_the_gliders_vanish_in_the_collision_one_lower(lesson):
    assert lesson.run("crashes['1 lower'].advance(80).population") == 0
