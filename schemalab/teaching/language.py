"""The languages of the lessons, and the words around them."""

from typing import Literal

Language = Literal["en", "zh-Hant"]
LANGUAGES: dict[Language, str] = {"en": "English", "zh-Hant": "繁體中文"}

_CHINESE = {
    "Start here": "從這裡開始",
    "One change at a time": "一次只改一處",
    "Needs a larger model": "需要更大的模型",
    "Present": "開始簡報",
    "Open in the Playground": "在 Playground 開啟",
    "See every case": "查看所有案例",
    "Try next": "動手試試",
    "Notes and figures": "說明與數據",
    "Previous": "上一頁",
    "Next": "下一頁",
    "Ask the model": "詢問模型",
    "Edit": "編輯",
    "Exposed tools": "提供給模型的工具",
    "None": "沒有",
    "Leave": "離開",
    "Back to the recording": "回到錄製的回覆",
    "Type a prompt from the audience": "輸入觀眾的提示",
    "The rule": "原則",
    "The score": "成績",
    "Case {number} of {count}": "案例 {number}／{count}",
    "Your prompt": "你的提示",
    "Expected": "預期",
    "{count} unchanged": "{count} 行相同",
    "and {count} more": "還有 {count} 行",
    "Nothing differs.": "沒有差異。",
    "pass rate, 95% interval": "通過率與 95% 區間",
    "It holds on the built-in model.": "這個原則在內建模型上成立。",
    "The built-in model does not show it. Try a larger one.": "內建模型看不出效果，請試試更大的模型。",
    "{b} passes {passed_b} of {cases} and {a} {passed_a}: {fixed} fixed, {broken} broken, {p}.": (
        "{cases} 個案例中，{b} 通過 {passed_b} 個，{a} 通過 {passed_a} 個：修好 {fixed} 個，弄壞 {broken} 個，{p}。"
    ),
    "{p} after correction": "校正後 {p}",
}


def language_of(locale: str | None) -> Language:
    return "zh-Hant" if (locale or "").lower().partition("-")[0] == "zh" else "en"


def translate(language: Language, words: str, **values: object) -> str:
    return (_CHINESE[words] if language == "zh-Hant" else words).format(**values)
