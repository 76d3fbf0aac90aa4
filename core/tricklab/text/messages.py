"""Chinese for the errors that someone meets while writing a preset.

Errors are worded once, in English, where they are raised, and Python callers get them so. Here each
phrase is matched on its way to the terminal, and whatever matches none stays as it is.
"""

import re

# Sentences come before the phrases that they contain. Each {} is carried over, in the same order.
CHINESE = {
    # Reading a file
    "the file is not UTF-8. Save it again with the encoding set to UTF-8.": (
        "文件不是 UTF-8 编码。请另存一次，把编码选为 UTF-8。"
    ),
    "not valid TOML: Cannot overwrite a value": "同一个键写了两次",
    "not valid TOML: ": "不符合 TOML 的写法，请检查引号、括号和等号：",
    'TOML needs straight quotes ("), not curly ones.': '引号要用英文的直引号（"），不能用弯引号。',
    "a full-width or no-break space must be typed in plain ASCII.": "空格要用半角的。",
    "a full-width {} must be typed in plain ASCII.": "{} 是全角符号，请改用半角。",
    "the key {} must be in quotes, as it is not plain ASCII.": "{} 不是英文，要加上双引号。",
    "true and false are written in lower case.": "true 和 false 要小写。",
    "the text {} must be in quotes.": "文字 {} 要加上双引号。",
    "it holds an invisible character, {}.": "这一行有个看不见的字符 {}。",
    "a path is written with /, on Windows too.": "路径要用 / 分隔，Windows 上也一样。",
    ": line {}: ": ": 第{}行: ",
    "to mend it: ": "可以改成：",
    # Names
    "there is no preset or file {}.": "找不到预设或文件 {}。",
    "there is no game {}.": "没有 {} 这种游戏。",
    "unknown rule.": "没有这条规则。",
    "unknown option. It takes none.": "这条规则不带选项。",
    "unknown option.": "没有这个选项。",
    "this is a rule, so it belongs under [rules].": "这是一条规则，要写在 [rules] 这一行下面。",
    "unknown key.": "没有这个键。",
    "unknown action {}.": "没有 {} 这种动作。",
    "unknown condition.": "没有这种条件。",
    " Did you mean {}?": "是不是 {}？",
    " Choose from: {}.": "可选：{}。",
    "this name fits {} and {}. Use an id.": "这个名称既可指 {}，也可指 {}。请改用英文 id。",
    "this rule is already set here, as {}.": "这条规则已经以 {} 的名称写过一次。",
    "an id is lower-case English words joined by hyphens. Put others under name.": (
        'id 只能由小写英文（或拼音）和连字符组成。中文名请写成 name = "名称"。'
    ),
    "it needs {}, or else like to vary another rule.": "缺少 {}。也可以用 like 仿照已有的规则。",
    # Rules that do not go together
    ", brought in by {}, requires {}, which is not on.": "（由 {} 启用）需要 {}，但后者没有启用。",
    ", brought in by {}, requires {}, which {} drops.": "（由 {} 启用）需要 {}，但 {} 把它去掉了。",
    ", brought in by {}, requires {}, which is a rule of {}, not {}.": (
        "（由 {} 启用）需要 {}，但那是 {} 的规则，不适用于 {}。"
    ),
    ", brought in by {}, conflicts with {}, brought in by {}.": (
        "（由 {} 启用）与 {}（由 {} 启用）冲突。"
    ),
    "this preset takes {} to {} players, not {}.": "这个预设供{}到{}人玩，不能是{}人。",
    "these rules take {} to {} players, not ": "这套规则供{}到{}人玩，不能是 ",
    # Values
    "must be from {} to {} (the limit), not {}.": "应在 {} 到 {} 之间，不能是 {}。",
    "must be true, false or a table of options, not {}.": (
        "应为 true（启用）、false（不用）或写在花括号里的选项，不能是 {}。"
    ),
    "must be one of {}, not {}.": "应为 {} 之一，不能是 {}。",
    "must be {}, not {}.": "应为 {}，不能是 {}。",
    "true or false": "true 或 false",
    "a whole number from {} to ": "整数，{} 到 ",
    "a whole number": "整数",
    "text in quotes": "加双引号的文字",
    "a list, each item ": "列表，每一项是",
    "a rank (": "点数 (",
    'a card, such as "H3"': '一张牌，如 "H3"',
    'one of "': '其中之一："',
    # The command line
    " already exists. Choose another name, or give --force to replace it.": (
        " 已经存在。请换个名字，或加上 --force 覆盖它。"
    ),
    "cannot write {}: there is no folder {}.": "无法写入 {}：没有 {} 这个文件夹。",
    " does not have {}, so there is nothing to drop.": " 本来就没有 {}，不必去掉。",
    " cannot be both added and dropped.": " 不能既加上又去掉。",
    "Name a preset, such as daifugo-typical, or give --resume FILE.": (
        "请指定一个预设（如 daifugo-typical），或用 --resume 文件 继续对局。"
    ),
    "a sheet is text, Markdown or HTML. For a PDF, write {} and print it from a browser.": (
        "规则单只能存成文本、Markdown 或 HTML。需要 PDF 的话，请先生成 {}，再用浏览器打印。"
    ),
}


def translated(message: str, lang: str) -> str:
    """An English message in `lang`, as far as its phrases are known."""
    if lang != "zh":
        return message
    for english, chinese in CHINESE.items():
        # A full stop ends a phrase only before a space, so that a file's name stays whole.
        ending = r"(?=\s|$)" if english.endswith(".") else ""
        pattern = "(.{1,400}?)".join(map(re.escape, english.split("{}"))) + ending
        first, *rest = chinese.split("{}")
        filled = first + "".join(rf"\g<{at}>{part}" for at, part in enumerate(rest, 1))
        message = re.sub(pattern, filled, message)
    return message
