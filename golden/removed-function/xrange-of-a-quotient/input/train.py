rows = list(range(64))
for batch in xrange(len(rows) / 8):
    print(batch)
