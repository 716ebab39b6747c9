"""The one call to tabulate, with its traps switched off."""

from collections.abc import Sequence


def grid(
    headers: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool], style: str
) -> str:
    import tabulate

    # It pads every heading by two columns, and has no argument to stop that.
    module = vars(tabulate)
    padding, module["MIN_PADDING"] = module["MIN_PADDING"], 0
    try:
        return str(
            tabulate.tabulate(
                rows,
                headers,
                tablefmt=style,
                disable_numparse=True,  # or "3.3700" would become 3.37
                colalign=["right" if right else "left" for right in numeric] if rows else None,
            )
        )
    finally:
        module["MIN_PADDING"] = padding
