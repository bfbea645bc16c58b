#!/usr/bin/env python
from senato_classifier.cli import main

if __name__ == "__main__":
    main()
