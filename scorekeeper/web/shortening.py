"""Gives a script's variables short names, which takes a fifth off its compressed size.

Minifiers that do this need Go or Node on the host. Properties and globals are never renamed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

_JAVASCRIPT = Language(tree_sitter_javascript.language())
_FUNCTIONS = {"function_declaration", "function_expression", "arrow_function", "method_definition"}
_BLOCKS = {"statement_block", "for_statement", "for_in_statement", "catch_clause", "switch_body"}
# In `{ seat }`, one word is both a property and a variable.
_SHORTHANDS = {"shorthand_property_identifier", "shorthand_property_identifier_pattern"}
_VARIABLES = {"identifier", *_SHORTHANDS}
# No keyword starts with a capital or holds a digit. The same few inner names recur everywhere.
_OUTER_NAMES = [*ascii_uppercase, *(a + b for a in ascii_uppercase for b in ascii_letters)]
_INNER_NAMES = [letter + digit for digit in ("", *digits) for letter in ascii_lowercase]
_SHORTER_WORDS = {"const": "let", "true": "!0", "false": "!1"}
# Prettier ends every statement with a semicolon, so these breaks end none.
_SPARE_BREAK = re.compile(r"(?<=[})])\n")

# A piece of the script, and what to put in its place.
Edit = tuple[Node, str]


@cache
def shortened(script: str) -> str:
    """The same program. It must be one module with no imports, whose exports keep their names."""
    source = script.encode()
    program = Parser(_JAVASCRIPT).parse(source).root_node
    if program.has_error:
        raise ValueError("The script cannot be parsed.")
    pieces, done = [], 0
    for node, replacement in _edits(program, _outer_names(program)):
        pieces += [source[done : node.start_byte].decode(), replacement]
        done = node.end_byte
        if not replacement and source.startswith(b" ", done):
            done += 1
    return _SPARE_BREAK.sub("", "".join(pieces) + source[done:].decode())


def _outer_names(program: Node) -> dict[str, str]:
    """New names for the top-level variables. The commonest get a single letter."""
    declared = [name for node in program.children for name in _declared_by(node)]
    if repeated := {name for name in declared if declared.count(name) > 1}:
        raise ValueError(f"Two of a page's scripts declare {', '.join(sorted(repeated))}.")
    uses = Counter(_mentions(program))
    commonest = sorted(declared, key=uses.__getitem__, reverse=True)[: len(ascii_uppercase)]
    in_order = dict.fromkeys([*commonest, *declared])
    return dict(zip(in_order, _OUTER_NAMES[: len(in_order)], strict=True))


def _edits(node: Node, names: Mapping[str, str]) -> Iterator[Edit]:
    """All that changes under the node, in the order of the text."""
    if node.type in _VARIABLES:
        if (name := _text(node)) in names:
            yield node, f"{name}:{names[name]}" if node.type in _SHORTHANDS else names[name]
    elif node.type in ("const", "let") and _continues_a_declaration(node.parent):
        yield node, ""
    elif node.type == ";" and node.parent and _continues_a_declaration(node.parent.next_sibling):
        yield node, ","
    elif node.type in _SHORTER_WORDS:
        yield node, _SHORTER_WORDS[node.type]
    elif _is_spare(node):
        yield node, ""
    else:
        inner = _with_own_variables(node, names)
        function_name = node.child_by_field_name("name") if node.type in _FUNCTIONS else None
        for child in node.children:
            yield from _edits(child, names if child == function_name else inner)


def _continues_a_declaration(node: Node | None) -> bool:
    """Of `let a; let b;`, the second: the two become `let a, b;`."""
    before = node and node.prev_sibling
    return bool(node and before and node.type == before.type == "lexical_declaration")


def _is_spare(node: Node) -> bool:
    """A comma before a closing bracket, or the semicolon before a block's end."""
    if node.type == ",":
        is_after_a_hole = node.prev_sibling and node.prev_sibling.type in (",", "[")
        return _next_token(node) in ("}", "]", ")") and not is_after_a_hole
    is_whole_statement = node.parent and node.parent.type == "empty_statement"
    return node.type == ";" and _next_token(node) == "}" and not is_whole_statement


def _next_token(node: Node) -> str:
    while node.parent and not node.next_sibling:
        node = node.parent
    return node.next_sibling.type if node.next_sibling else ""


def _with_own_variables(node: Node, names: Mapping[str, str]) -> Mapping[str, str]:
    """Its own variables take the first names that hide nothing which it mentions."""
    own = _own_variables(node)
    if not own:
        return names
    taken = {names.get(name, name) for name in _mentions(node) if name not in own}
    if node.type == "statement_block" and node.parent:
        # A function's body may not declare one of its parameters again, even an unused one.
        taken.update(names[name] for name in _own_variables(node.parent))
    free = (name for name in _INNER_NAMES if name not in taken)
    return {**names, **{name: next(free) for name in own}}


def _mentions(node: Node) -> Iterator[str]:
    if node.type in _VARIABLES:
        yield _text(node)
    for child in node.named_children:
        yield from _mentions(child)


def _own_variables(node: Node) -> list[str]:
    """Those whose scope the node is. ESLint rules out `var`, which would reach further."""
    if node.type not in _FUNCTIONS | _BLOCKS:
        return []
    patterns = [node.child_by_field_name(field) for field in ("parameter", "parameters")]
    if node.child_by_field_name("kind"):
        patterns.append(node.child_by_field_name("left"))
    bound = [name for pattern in patterns for name in _bound_by(pattern)]
    statements = node.children
    if node.type == "switch_body":
        statements = [statement for case in node.children for statement in case.children]
    return bound + [name for statement in statements for name in _declared_by(statement)]


def _declared_by(statement: Node) -> list[str]:
    if statement.type == "function_declaration":
        return _bound_by(statement.child_by_field_name("name"))
    if statement.type == "lexical_declaration":
        patterns = [each.child_by_field_name("name") for each in statement.named_children]
        return [name for pattern in patterns for name in _bound_by(pattern)]
    return []


def _bound_by(pattern: Node | None) -> list[str]:
    """The variables in a name, a list of parameters or a destructuring pattern."""
    if pattern is None:
        return []
    if pattern.type == "identifier" or pattern.type in _SHORTHANDS:
        return [_text(pattern)]
    if pattern.type in ("assignment_pattern", "object_assignment_pattern"):
        return _bound_by(pattern.child_by_field_name("left"))
    if pattern.type == "pair_pattern":
        return _bound_by(pattern.child_by_field_name("value"))
    return [name for part in pattern.named_children for name in _bound_by(part)]


def _text(node: Node) -> str:
    return (node.text or b"").decode()
