from spacy_lecove.cli import main

main()
