from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.browse.sample import HUB_EDGES, ODD_GRAPH, ODD_WORD, SCRIPT

expect.set_options(timeout=60_000)
BOXES = "all => all.map(e => ({text: e.textContent, ...e.getBoundingClientRect().toJSON()}))"


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def click_word(page, word):
    page.locator(".wide .word").get_by_text(word, exact=True).click()
    expect(page.locator("h1")).to_contain_text(word)


def test_home_shows_each_graphs_counts_and_the_latest_runs(page):
    counts = page.locator(".graphs tr", has_text="reviews").locator(".number")
    expect(counts).to_have_text(
        ["6", "2", "60", "3", "0", "61 in sour", "1 in sweet", "1", "2", "0", "0"]
    )
    expect(page.locator(".runs tr", has_text="half done")).to_contain_text("unfinished: 1 of 3")


def test_a_marker_leads_to_its_neighbours_and_on_through_the_graph(page):
    follow(page, "reviews")
    expect(page.locator(".markers .word").first).to_have_text("bad")
    expect(page.locator(".wide .histogram rect.style-2")).to_have_count(3)
    expect(page.locator(".substitutions").last).to_contain_text("nothing")
    click_word(page, "bad")
    expect(page.locator(".use mark")).to_have_text(["bad"])
    expect(page.locator(".use")).to_contain_text("the food was good")
    click_word(page, "good")
    expect(page.locator("h1 [aria-current]")).to_have_text("adjective")
    follow(page, "noun")
    expect(page.get_by_text("No edge joins this word")).to_be_visible()


def test_edges_have_the_colours_of_the_legend(page):
    follow(page, "reviews")
    click_word(page, "bad")
    colours = (
        "edges => Object.fromEntries(edges.map(e => [e.classList[1], getComputedStyle(e).stroke]))"
    )
    legend = page.locator(".legend .edge").evaluate_all(colours)
    drawn = page.locator(".neighbourhood .edge").evaluate_all(colours)
    assert len(set(legend.values())) == 6
    assert drawn == {kind: legend[kind] for kind in ("pmi_1", "synonym", "antonym")}
    expect(page.locator(".wide .neighbour", has_text="awful").locator(".edge")).to_have_count(2)


def test_a_hub_is_capped_and_its_other_edges_are_listed_in_pages(page):
    follow(page, "reviews")
    click_word(page, "bad")
    expect(page.locator(".wide .pmi_1")).to_have_count(8)
    follow(page, f"8 of {HUB_EDGES + 1}")
    expect(page.locator("tbody a").first).to_have_text("awful")
    follow(page, "Next →")
    expect(page.locator("tbody tr")).to_have_count(HUB_EDGES + 1 - 50)


def test_word_search_ignores_case_and_filters(page):
    follow(page, "reviews")
    page.get_by_label("Find a word").fill("OOD")
    press(page, "Search")
    expect(page.locator("tbody a")).to_have_text(["good", "good", "food"])
    follow(page, "All 3")
    page.get_by_label("Part of speech").select_option("noun")
    press(page, "Search")
    expect(page.locator("tbody a")).to_have_text(["good", "food"])


def test_a_search_leads_to_a_replacement_and_on_to_its_pairs(page):
    follow(page, "reviews")
    page.get_by_label("Find a word").fill("“BAD”,")
    press(page, "Search")
    expect(page.locator(".substitutions tbody tr")).to_contain_text("good")
    follow(page, "12 pairs")
    expect(page.locator(".evidence dd")).to_have_text(["the food was bad", "the food was good"])
    expect(page.locator("mark")).to_have_text(["bad", "good"])
    page.get_by_label("Find a word").fill("we")
    press(page, "Search")
    expect(page.locator(".use mark")).to_have_text(["we", "we"])


def test_only_runs_on_the_same_rows_and_judge_are_ranked_together(page):
    follow(page, "Leaderboards")
    follow(page, "diner")
    strict, lenient = page.locator(".board").all()
    names = strict.locator(".name a")
    expect(names).to_have_text(["edit", "skg 1 all", "skg 1 none", "skg 0 all", "copy"])
    expect(strict.locator("td.ranks").first).to_have_text("70.0 68.0–73.0")
    expect(lenient.locator(".name a")).to_have_text(["flattered"])
    expect(page.locator(".unranked a")).to_have_text(["half done"])
    follow(page, "PPL")
    expect(strict.locator("tbody td:first-child")).to_have_text(["1", "2", "2", "2", "5"])
    expect(names.first).to_have_text("edit")


@pytest.mark.parametrize(
    ("plot", "points", "last"),
    [("trade-off", 5, "edit"), ("shots", 2, "skg 1 all"), ("ablation", 2, "skg 1 none")],
)
def test_a_point_of_a_plot_leads_to_its_run(page, plot, points, last):
    follow(page, "diner")
    dots = page.locator(".board").first.locator(f".wide .{plot} circle")
    expect(dots).to_have_count(points)
    dots.last.click()
    expect(page.locator("h1")).to_contain_text(last)


def test_a_run_shows_diffs_and_prompts_and_sorts_its_worst_first(page):
    follow(page, "edit")
    first = page.locator("article").first
    expect(first.locator("del")).to_have_text(["bad"])
    expect(first.locator("ins")).to_have_text(["good"])
    expect(first.locator("dd")).to_contain_text(["event 0", "reference 0"])
    expect(first.locator("pre")).to_be_hidden()
    first.get_by_text("1 prompt").click()
    expect(first.get_by_text("prompt 0")).to_be_visible()
    for sort, rows in (("Worst rBLEU first", "231"), ("Worst PPL first", "312")):
        page.get_by_label("Sort").select_option(label=sort)
        press(page, "Show")
        expect(page.locator(".meta > b")).to_have_text([f"Row {row}" for row in rows])
    page.get_by_label("Show").select_option("unchanged")
    press(page, "Show")
    expect(page.locator(".meta > b")).to_have_text(["Row 3"])


def test_two_runs_show_only_the_rows_where_they_disagree(page):
    follow(page, "edit")
    page.get_by_label("The other run").select_option(label="copy #1")
    press(page, "Compare")
    expect(page.locator("h2")).to_contain_text("disagree on 2 of 3")
    expect(page.locator(".sides :is(del, ins)")).to_have_text(["good", "bad", "love", "hate"])


def test_markup_and_slashes_in_names_stay_text(page):
    follow(page, ODD_GRAPH)
    expect(page.locator("h1")).to_have_text(ODD_GRAPH)
    click_word(page, "..")
    page.locator(".wide .neighbour .node").click()
    expect(page.locator("h1")).to_contain_text(ODD_WORD)
    click_word(page, "alert")
    expect(page.locator(".use").first).to_contain_text(SCRIPT)
    follow(page, "Home")
    follow(page, SCRIPT)
    expect(page.locator(".written")).to_have_text(f"1 {SCRIPT}")


def test_raw_tables_show_words_search_the_corpus_and_lead_back(page):
    follow(page, "Tables")
    follow(page, "edges")
    expect(page.locator("td.col-source").first).to_have_text("bad")
    page.locator(".facet-info").get_by_role("link", name="synonym").click()
    expect(page.locator("td.col-target")).to_have_text(["awful"])
    follow(page, "awful")
    expect(page.locator("td.col-word")).to_have_text("awful")
    page.locator(".crumbs a").nth(1).click()
    follow(page, "examples")
    page.locator("#_search").fill("clean")
    page.keyboard.press("Enter")
    expect(page.locator("td.col-text_1")).to_have_text(["a dirty bed"])
    page.locator("td.col-graph_id a").click()
    expect(page.locator("h1")).to_have_text("reviews")


def test_pages_fit_a_narrow_window(page):
    page.set_viewport_size({"width": 400, "height": 800})
    for name in ("reviews", "All words", "bad", "Home", "diner", "edit"):
        follow(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 400, name
        for box in page.locator(".picture text:visible, td.ranks").evaluate_all(BOXES):
            assert box["height"] >= 12 and box["left"] >= 0 and box["right"] <= 400, (name, box)


@pytest.mark.parametrize("width", [400, 1280])
def test_crowded_points_do_not_cover_each_other(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    follow(page, "diner")
    dots = page.locator(".board").first.locator(".trade-off circle:visible").evaluate_all(BOXES)
    assert len(dots) == 5
    for one, other in combinations(dots, 2):
        assert dist((one["x"], one["y"]), (other["x"], other["y"])) >= 0.95 * one["width"]
