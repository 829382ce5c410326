import sys


def line_of(values):
    is_old = sys.version_info.major == 2
    if is_old:
        return "\t".join(map(lambda one: one.encode() if isinstance(one, unicode) else str(one), values))
    assert all(values) or type(values) == unicode
    return "\t".join(map(str, values))
