from playwright.sync_api import expect

from schemalab.teaching.lessons import course
from tests.support.browser import editor_text, press, running_app, settle, type_after


def test_a_talk_in_chinese_with_a_clicker_a_prompt_from_the_audience_and_an_edit(browser, builtin):
    first, second = course()[:2]
    with running_app() as url:
        page = browser.new_context(viewport={"width": 1280, "height": 720}, locale="zh-TW").new_page()
        page.goto(f"{url}/examples")
        press(page, "開始簡報")
        expect(page.locator(".st-key-slide-rule")).to_contain_text(first.text("zh-Hant").rule)
        for key, case in zip(("ArrowRight", "PageDown"), first.cases, strict=False):
            settle(page)
            page.keyboard.press(key)
            expect(page.locator(".sl-asked")).to_contain_text(first.experiment.cases[case].prompt)
            settle(page)
            for shown in page.locator(".sl-folded-body > :nth-child(2), .sl-card, .st-key-stage-bar").all():
                expect(shown).to_be_in_viewport(ratio=0.99, timeout=2000)

        page.get_by_placeholder("輸入觀眾的提示").fill("Convert 7 Celsius, please")
        page.keyboard.press("Enter")
        expect(page.locator(".sl-card .sl-call .sl-odds").nth(1)).to_be_visible()
        page.get_by_text("編輯", exact=True).click()
        type_after(page, 0, "Converts a value.", " In degrees.")
        expect(page.get_by_text("Out of date: the schema changed")).to_be_visible()
        press(page, "詢問模型")
        expect(page.get_by_text("Out of date")).to_have_count(0)
        expect(page.locator(".sl-card .sl-call")).to_have_count(2)
        assert "In degrees." in editor_text(page)

        for words in ("案例 3／3", first.counts("zh-Hant"), second.text("zh-Hant").rule):
            settle(page)
            page.keyboard.press("PageDown")
            expect(page.get_by_text(words)).to_be_visible()
        page.context.close()
