def console(epoch, loss):
    print(f"epoch {epoch}: {loss:.4f}")


def csv(epoch, loss):
    print(epoch, loss.item(), sep=",")
