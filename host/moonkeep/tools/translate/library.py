"""What Lua's own functions do with the strings that they are given."""

from collections.abc import Callable

from moonkeep.kinds.kit.wording.literals import Literal
from moonkeep.tools.translate.cells import Cell
from moonkeep.tools.translate.flow import MOST_VALUES, UNKNOWN, Built, Flow, Site

_BUILDERS = ("format", "gsub", "sub", "rep", "upper", "lower", "reverse", "match")


def define_library(flow: Flow) -> None:
    def giving(*results: Callable[[Site], Cell]) -> Callable[[Site], object]:
        def run(site: Site) -> None:
            for index, result in enumerate(results):
                flow.link(result(site), flow.result(site, index))

        return run

    def first(site: Site) -> Cell:
        return site.argument(0)

    def element(site: Site) -> Cell:
        return flow.elements(first(site))

    def unpack(site: Site) -> None:
        for index in range(MOST_VALUES):
            flow.link(flow.read(first(site), index + 1), flow.result(site, index))

    def require(site: Site) -> None:
        def load(name: object) -> None:
            if isinstance(name, Literal):
                path = name.text.replace(".", "/")
                for file in (f"{path}.lua", f"{path}/init.lua", name.text):
                    flow.link(flow["return", file, 0], flow.result(site))

        flow.each(first(site), load)

    def calling(skipped: int) -> Callable[[Site], None]:
        def protected_call(site: Site) -> None:
            inner = Site(site.file, site.node.children[-1], site.arguments[skipped:])
            flow.call(first(site), inner)
            flow.link(flow.result(inner), flow.result(site, 1))

        return protected_call

    def yielded(site: Site) -> None:
        flow.link(first(site), flow["yielded"])

    built = giving(lambda site: flow.holding(Built(site.file, site.node)))
    iterating = giving(lambda _: flow["path", "lua.next"], first)
    step = giving(lambda site: flow.keys(first(site)), element)
    flow.define(
        {
            "lua.next": step,
            "next": step,
            "pairs": iterating,
            "ipairs": iterating,
            **dict.fromkeys(("tostring", "assert", "setmetatable", "persistable"), giving(first)),
            "select": giving(lambda site: flow.union(*site.arguments[1:])),
            "rawget": giving(element),
            "require": require,
            "dofile": require,
            "pcall": calling(1),
            "xpcall": calling(2),
            "coroutine.yield": yielded,
            "coroutine.resume": giving(lambda _: Cell(), lambda _: flow["yielded"]),
            "coroutine.wrap": giving(lambda _: flow["path", "lua.resume"]),
            "lua.resume": giving(lambda _: flow["yielded"]),
            "math.random": giving(lambda _: flow.holding(UNKNOWN)),
            "table.insert": lambda site: flow.write(
                first(site), Cell(), flow.union(*site.arguments[1:3])
            ),
            "table.remove": giving(element),
            "table.unpack": unpack,
            "table.concat": built,
            **dict.fromkeys((f".{name}" for name in _BUILDERS), built),
        }
    )
