"""Where a slide's parts go: the title above, the words beside the picture, and what is wide below it."""

from dataclasses import replace

from ..text.cards import Card, Line
from ..text.code import Code, code_card, fitted
from ..text.page import BODY, LARGE, SMALL, TITLE, Page
from ..text.panel import Panel, Text
from ..text.pictures import formula_picture, formula_svg, picture
from .screen import Screen
from .slide import Slide

WORDS_WIDTH = 0.4  # of the window's
CODE_WIDTH = 0.6
CORNER_WIDTH = 10  # ems
NUMBER_WIDTH = 4  # of an exported slide's corner


def add_title_and_caption(page: Page, screen: Screen) -> None:
    slide = screen.slide
    if slide.title:
        page.add_margins()
        width = page.width - (CORNER_WIDTH if screen.live else NUMBER_WIDTH) * page.font_size
        page.take_top(page.render(words(slide, slide.title), width, 0.2 * page.height, TITLE))
    page.band(screen.controls, 0.14, SMALL)
    if screen.scene.view.mistake and not screen.asking:
        from ..explain.panels import mistake_panels

        for panel in reversed(mistake_panels(screen.scene.view.mistake, with_symptom=not slide.answer)):
            page.band(panel, 0.2, SMALL)
    page.band(words(slide, slide.answer, "accent"), 0.25, BODY)
    if slide.answer and screen.asking:
        page.cards.pop()  # it keeps its room, so that the picture does not jump when it is shown
    page.band(words(slide, slide.caption), 0.3, BODY)


def add_alone(page: Page, screen: Screen) -> None:
    """With no picture, the parts go one under another, and share out the room that is left."""
    share = 0.55 if screen.slide.code else 1
    cards = points_and_formula(page, screen.slide, page.width, share * page.height)
    if screen.slide.code:
        box = page.width, height_left(page, cards)
        cards.append(code_card(shown_code(screen), em(page, LARGE), box, page.theme))
    space = min(height_left(page, cards) // (len(cards) + 1), 2 * page.margin)
    for card in cards:
        page.top -= space
        page.take_top(card)


def add_beside_picture(page: Page, screen: Screen, tool_width: int) -> None:
    """It also makes the column, in which a tool's panel may follow."""
    slide = screen.slide
    if slide.code and add_code(page, screen, may_go_beside=not (slide.points or slide.formula or tool_width)):
        return
    width = max(tool_width, int(WORDS_WIDTH * page.size[0]))
    if slide.formula:
        is_wide = formula_svg(slide.formula)[1] * em(page, BODY) > width - 2 * page.margin
        if is_wide or not slide.points:
            page.take_bottom(formula(page, slide.formula, page.width, 0.35 * page.height))
            slide = replace(slide, formula="")

    if add_above_picture(page, slide):
        return
    page.take_column(width if slide.points else tool_width)
    _, _, width, height = page.column
    share = 0.3 if tool_width else 1
    for card in points_and_formula(page, slide, width, share * height):
        page.in_column(card)


def add_above_picture(page: Page, slide: Slide) -> bool:
    """The points go above a flat picture if it is much larger so, as on a 4:3 slide. Returns whether."""
    if not (slide.picture and slide.points):
        return False
    thumbnail = picture(slide.picture, (200, 200), page.theme)
    aspect = thumbnail.width / thumbnail.height
    share = 0.6 if slide.formula else 0.4
    cards = points_and_formula(page, slide, page.width, share * page.height)
    width_below = min(page.width, aspect * height_left(page, cards))
    width_beside = min((1 - WORDS_WIDTH) * page.width, aspect * page.height)
    if width_below < 1.15 * width_beside:
        return False
    for card in cards:
        page.take_top(card)
    return True


def add_code(page: Page, screen: Screen, may_go_beside: bool) -> bool:
    """Below the picture, or beside it if it is larger so. Returns whether it has taken the column."""
    code = shown_code(screen)
    largest = em(page, BODY)
    column_width = int(CODE_WIDTH * page.size[0])
    below = page.width, page.height // 2
    beside = column_width - page.margin - page.gap, page.height
    goes_beside = may_go_beside and fitted(code, largest, beside)[1] > fitted(code, largest, below)[1]
    if goes_beside:
        page.take_column(column_width)
        page.centred(code_card(code, largest, beside, page.theme), page.column)
    else:
        page.take_bottom(code_card(code, largest, below, page.theme))
        page.bottom += page.gap
    return goes_beside


def em(page: Page, scale: float) -> int:
    return round(scale * page.font_size)


def height_left(page: Page, cards: list[Card]) -> int:
    return max(0, page.height - sum(card.height + page.gap for card in cards))


def words(slide: Slide, text: str, colour: str = "plain") -> Panel:
    return ((Text(text, colour, font=slide.font, has_maths=slide.has_maths),),) if text else ()


def points_and_formula(page: Page, slide: Slide, width: int, height: float) -> list[Card]:
    """Those that the slide has, to go one under the other. The points get what the formula leaves."""
    cards = []
    if slide.formula:
        share = 0.5 if slide.points else 1
        cards.append(formula(page, slide.formula, width, share * height))
        height -= cards[0].height + page.gap
    if slide.points:
        rows = [row for point in slide.points for row in (*words(slide, point), (), (), ())]
        cards.insert(0, page.render(tuple(rows[:-1]), width, height, LARGE))
    return cards


def formula(page: Page, latex: str, width: int, height: float) -> Card:
    """It is indented to the middle of that width."""
    image = formula_picture(latex, TITLE * page.font_size, (width, int(height)), page.theme)
    line = Line(latex, 0, 0, image.width, page.font_size)
    return Card(image, lines=[line], left=(width - image.width) // 2)


def shown_code(screen: Screen) -> Code:
    """Of the two shaders, the text that is drawing the picture: it may be a copy that is being edited."""
    code = screen.slide.code
    assert code
    in_use = {"glsl/phong.vert": screen.shaders.vertex, "glsl/phong.frag": screen.shaders.fragment}
    return replace(code, text=in_use.get(code.file, code.text))
