from senato_classifier.cli import main

main()
