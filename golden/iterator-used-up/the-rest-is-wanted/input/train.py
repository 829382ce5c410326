def rest_is_wanted(lines, names, flag):
    rows = map(str.split, lines)
    header = next(rows)
    body = list(rows)

    pairs = zip(names, lines)
    for name, _ in pairs:
        if name == "end":
            break
    others = dict(pairs)

    lengths = map(len, lines)
    if flag:
        total = sum(lengths)
    else:
        total = max(lengths)

    words = filter(None, names)
    has_long = any(len(word) > 9 for word in words)
    tail = list(words)

    numbers = map(int, lines)
    numbers = list(numbers)
    return header, body, others, total, has_long, tail, sum(numbers), max(numbers)
