"""What the samples import."""

LIMIT = 5


def clamp(value, most):
    return max(-most, min(value, most))


def unused():
    return open("nowhere")
