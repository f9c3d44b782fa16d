"""Reads a formula. Python's parser makes the tree; only the nodes listed here mean anything, and none is run."""

import ast
from collections.abc import Callable
from itertools import pairwise

from ..clock import Clock
from ..errors import InvalidInput
from ..filters import Getter
from ..scalars import READERS, FieldType, read_as, type_of
from .terms import BOOLEAN, FUNCTIONS, Term, alike, arithmetic, comparison, negation

MAX_DEPTH = 50


def _refusal(fault: str) -> InvalidInput:
    return InvalidInput(f"formula: {fault}.", "Correct the formula.", "formula")


def parse_formula(text: str, type_of_name: Callable[[str], FieldType]) -> Term:
    """`type_of_name` is asked about each name that the formula uses, and raises for an unknown one."""
    try:
        # In brackets, so that it may run over several lines.
        tree = ast.parse(f"[{text}\n]", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise _refusal(f"it cannot be read ({getattr(error, 'msg', 'it nests too deep')})") from None
    if not isinstance(tree, ast.List) or len(tree.elts) != 1:
        raise _refusal("it must be one expression")
    return _Reader(type_of_name).term(tree.elts[0], 0)


def _joined(join: Callable[..., bool], terms: list[Term]) -> Term:
    flags = [each.read_as(BOOLEAN) for each in terms]
    return Term(BOOLEAN, lambda get, clock: join(flag.evaluate(get, clock) for flag in flags))


def _choice(test: Term, *branches: Term) -> Term:
    flag, (then, otherwise) = test.read_as(BOOLEAN), alike(branches)

    def evaluate(get: Getter, clock: Clock) -> object:
        return (then if flag.evaluate(get, clock) else otherwise).evaluate(get, clock)

    return Term(then.type, evaluate)


def _literal(value: object) -> Term:
    if value is None:
        return Term(FieldType.ANY, lambda get, clock: None)
    kind = type_of(value)
    typed = READERS[kind](value)
    if isinstance(typed, str):
        # An escape can spell a lone surrogate, which no answer could carry.
        typed.encode()
    return Term(kind, lambda get, clock: typed, typed)


class _Reader:
    def __init__(self, type_of_name: Callable[[str], FieldType]) -> None:
        self._type_of_name = type_of_name

    def term(self, node: ast.expr, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise _refusal(f"it nests over {MAX_DEPTH} deep; move a part into a calculated insight of its own")
        try:
            return self._term(node, lambda inner: self.term(inner, depth + 1))
        except ValueError as error:
            column = node.col_offset + (node.lineno > 1)
            raise _refusal(f"the part at line {node.lineno}, column {column} {error}") from None

    def _term(self, node: ast.expr, term: Callable[[ast.expr], Term]) -> Term:
        match node:
            case ast.Constant(value):
                return _literal(value)
            case ast.Name(name):
                return self._named(name)
            case ast.Attribute(ast.Name(root), name) | ast.Subscript(ast.Name(root), ast.Constant(str(name))):
                return self._named(f"{root}.{name}")
            case ast.BinOp(left, sign, right):
                return arithmetic(sign, term(left), term(right))
            case ast.UnaryOp(ast.USub(), operand):
                return negation(term(operand))
            case ast.UnaryOp(ast.Not(), operand):
                flag = term(operand).read_as(BOOLEAN)
                return Term(BOOLEAN, lambda get, clock: not flag.evaluate(get, clock))
            case ast.BoolOp(sign, values):
                return _joined(all if isinstance(sign, ast.And) else any, [*map(term, values)])
            case ast.Compare(left, [ast.Is() | ast.IsNot() as sign], [ast.Constant(None)]):
                subject, is_none = term(left), isinstance(sign, ast.Is)
                return Term(BOOLEAN, lambda get, clock: (subject.evaluate(get, clock) is None) == is_none)
            # A longer chain would work out its middle terms twice at each level.
            case ast.Compare(left, signs, others) if all(isinstance(each, _PLAIN) for each in others[:-1]):
                sides = zip(signs, pairwise(map(term, [left, *others])), strict=True)
                return _joined(all, [comparison(sign, *pair) for sign, pair in sides])
            case ast.IfExp(test, then, otherwise):
                return _choice(term(test), term(then), term(otherwise))
            case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
                build, fewest, most = FUNCTIONS[name]
                if not fewest <= len(arguments) <= most:
                    raise ValueError(f"gives {name} {len(arguments)} values, and it takes from {fewest} to {most}")
                return build(*map(term, arguments))
            case _:
                raise ValueError(f"is not a value, a name, an operator or a call of {', '.join(FUNCTIONS)}")

    def _named(self, name: str) -> Term:
        kind = self._type_of_name(name)
        return Term(kind, lambda get, clock: read_as(kind, get(name)))


_PLAIN = (ast.Constant, ast.Name, ast.Attribute, ast.Subscript)
