"""Use a viewer from the kernel's side, as the browser's messages would."""

import html
import re
from datetime import UTC, datetime

import ipywidgets as widgets

from aoc_life.evo import reference
from aoc_life.views.shell import Picture


def parts(widget, kind=object):
    inside = [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]
    return [widget, *inside] if isinstance(widget, kind) else inside


def control(viewer, name):
    return next(part for part in parts(viewer) if getattr(part, "description", "") == name)


def put(viewer, name, value):
    """Set a control. Into a box, a number goes as text."""
    part = control(viewer, name)
    part.value = str(value) if isinstance(part, widgets.Text) else value


def number(viewer, name):
    return int(control(viewer, name).value.replace(",", ""))


def press(viewer, name):
    control(viewer, name).click()


def play_of(viewer):
    return parts(viewer, widgets.Play)[0]


def tick(viewer):
    """A tick from the page, which may be one that was on its way when the viewer paused."""
    play_of(viewer).value += 1


def play_a_frame(viewer):
    play_of(viewer).playing = True
    tick(viewer)
    play_of(viewer).playing = False


def panels(viewer):
    return [picture.panel for picture in parts(viewer, Picture)]


def board(viewer, index=0):
    return parts(viewer, Picture)[index].shown


def coloured(viewer, name, index=0):
    shown = board(viewer, index)
    rows, columns = (shown.cells == list(shown.colours).index(name)).nonzero()
    return set(zip(rows + shown.window.top, columns + shown.window.left, strict=True))


def click(viewer, across, down, dragging=False):
    point = {"across": across, "down": down, "dragging": dragging}
    parts(viewer, Picture)[0]._handle_custom_msg(point, [])


def paste(viewer, text, button="Use this text"):
    parts(viewer, widgets.Textarea)[0].value = text
    press(viewer, button)


def file_named(name, data):
    file = {"name": name, "type": "", "size": len(data), "content": memoryview(data)}
    return file | {"last_modified": datetime.now(UTC)}


def upload(viewer, name, data):
    put(viewer, "Upload a file", [file_named(name, data)])


def words(viewer, kind=""):
    """The viewer's captions and messages, or only the messages of one kind."""
    shown = " ".join(part.value for part in parts(viewer, widgets.HTML) if kind in part.value)
    return html.unescape(re.sub("<style>.*?</style>|<.*?>", " ", shown)).strip()


def errors(viewer):
    return words(viewer, "aoc-error")


def use_every_control(viewer):
    """Each slider and Play must change a picture, and nothing may show an error."""
    for slider in parts(viewer, widgets.IntSlider):
        slider.value = slider.max
        before = panels(viewer)
        slider.value = slider.min
        assert panels(viewer) != before, slider.description
        slider.value = (slider.min + slider.max) // 2
    for menu in parts(viewer, widgets.Dropdown | widgets.SelectionSlider):
        first = menu.index
        for index in [*range(len(menu.options)), first]:
            menu.index = index
            assert not errors(viewer), menu.description
    for play in parts(viewer, widgets.Play):
        before, play.playing = panels(viewer), True
        play.value += 1
        assert panels(viewer) != before, "Play"
        play.playing, play.value = False, play.min
    for box in parts(viewer, widgets.Checkbox):
        box.value = not box.value
    for box in parts(viewer, widgets.Text):
        if (first := box.value).replace(",", "").isdecimal():
            is_off = box.description == "High population" and first == "0"  # 1 would be too low
            box.value = "5000" if is_off else str(int(first.replace(",", "")) + 1)
            box.value = first
            assert not errors(viewer), box.description
    play_a_frame(viewer)
    for button in parts(viewer, widgets.Button):
        if button.description == "Reset":
            button.click()
            for _ in range(5):
                play_a_frame(viewer)
        elif button.description == "World" and isinstance(viewer.world, reference.World):
            button.click()
            assert "cannot be saved" in errors(viewer)
            continue
        elif not button.disabled:
            button.click()
        assert not errors(viewer), button.description
