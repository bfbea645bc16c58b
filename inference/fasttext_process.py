"""The process that `inference.vector_training` starts."""

import signal
import sys

import fasttext
import joblib

if __name__ == "__main__":
    # End at once on Ctrl+C, or when nobody is reading the progress any more.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    text, model, epochs, buckets = sys.argv[1:]
    fasttext.train_unsupervised(
        text,
        model="skipgram",
        dim=300,
        ws=8,
        minn=4,
        maxn=5,
        minCount=2,
        epoch=int(epochs),
        bucket=int(buckets),
        thread=joblib.cpu_count(),  # knows of container limits
        verbose=2,
    ).save_model(model)
