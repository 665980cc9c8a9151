"""What a tool says that it does, as words that can be compared with another tool's or with a request's."""

import re
from collections import defaultdict
from dataclasses import dataclass

from schemalab.lint.words import READING_VERBS, VERBS, WRITING_VERBS, content_words, meaning, split_name, stem, word_set
from schemalab.model.tool import Tool
from schemalab.schema.walk import facets, listed
from schemalab.values import shorten

SWITCHES = word_set("action operation op method command mode cmd task")
"""Parameters that choose among a tool's jobs."""
READING = frozenset({"get", "list", "search"})

_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!?](?:\s|$)|[。！？]|\n\s*\n|\n\s*(?:[-*]|\w+:)")
_MOST_CHARACTERS = 1000
_MOST_PARAMETERS = 30
_ACTIONS = {
    "get": "get describe inspect check download 获取 獲取 取得 读取 讀取 查看 返回 回傳 下载 下載 查询 查詢",
    "list": "list browse 列出 列举 列舉",
    "search": "search query 搜索 搜尋 查找 检索 檢索 寻找 尋找",
    "create": "create generate 创建 創建 建立 新建 新增 添加 生成",
    "update": "update set replace 更新 修改 编辑 編輯 设置 設定 更改 变更 變更",
    "delete": "delete cancel clear drop purge trash 删除 刪除 移除 取消 清除 撤销 撤銷",
    "send": "send post 发送 發送 傳送 寄送 寄出",
    "book": "book reserve 预订 預訂 预约 預約",
}
_ACTION_OF = {verb: action for action, verbs in _ACTIONS.items() for verb in verbs.split()}
_CHINESE_VERB = re.compile("|".join(verb for verb in _ACTION_OF if not verb.isascii()))
_CHINESE_GRAMMAR = re.compile(
    "[一某这這该該][个個些种種条條笔筆]?|指定|给定|給定|用[于於]|根[据據]|信息|資訊|[的了和与與或及把将將请請我]"
)
_ANY_CHANGE = frozenset({"create", "update", "delete"})


@dataclass(frozen=True)
class Gist:
    named: frozenset[str]
    opening: frozenset[str]
    """The words of the description's first sentence."""
    headline: frozenset[str]
    """Those, with the words of its name and of the jobs that it switches between."""
    actions: frozenset[str]
    weights: dict[str, float]
    """Every word, by how prominent its place is."""


def first_sentence(text: str) -> str:
    return shorten(" ".join(_SENTENCE_END.split(text.strip()[:_MOST_CHARACTERS])[0].split()), 300)


def words_of(text: str) -> frozenset[str]:
    """Content words, with verbs of one action, in either language, as one word."""
    verbs = _CHINESE_VERB.findall(text)
    rest = content_words(_CHINESE_GRAMMAR.sub(" ", _CHINESE_VERB.sub(" ", text)))
    return frozenset(_ACTION_OF.get(word, word) for word in (*verbs, *rest))


def gist_of(tool: Tool) -> Gist:
    sentence, jobs = first_sentence(tool.description), _jobs(tool)
    named, opening = words_of(tool.name), words_of(sentence)
    weights: dict[str, float] = defaultdict(float)
    for words, weight in (
        (named, 1),
        (opening, 1),
        (words_of(" ".join(jobs)), 0.4),
        (words_of(" ".join(list(tool.parameters)[:_MOST_PARAMETERS])), 0.25),
        (words_of(tool.description[:_MOST_CHARACTERS]), 0.15),
    ):
        for word in words:
            weights[word] += weight / 2 if word in _ACTIONS else weight  # actions are compared apart
    actions = {*_action(tool.name), *_action(sentence, is_name=False), *(each for job in jobs for each in _action(job))}
    if not jobs and {"write", "manage"} & actions:
        actions |= _ANY_CHANGE
    return Gist(named, opening, named | opening | words_of(" ".join(jobs)), frozenset(actions), dict(weights))


def _jobs(tool: Tool) -> list[str]:
    switches = (node for name, node in tool.parameters.items() if name.lower() in SWITCHES)
    choices = [choice for node in switches for facet in facets(tool.schema, node) for choice in listed(facet, "enum")]
    return [choice for choice in choices if isinstance(choice, str)][:_MOST_PARAMETERS]


def _action(text: str, is_name: bool = True) -> list[str]:
    """Its verb, if it has one. A namespace such as "chat" is a verb too, so the plainest verbs go first."""
    words = [stem(word) for word in split_name(text)[: None if is_name else 1]]
    verbs = [word for known in (READING_VERBS | WRITING_VERBS, VERBS) for word in words if word in known]
    return [_ACTION_OF.get(meaning(verb), meaning(verb)) for verb in (_CHINESE_VERB.findall(text) or verbs)[:1]]
