title: spacy-lecove
description: Reproduces the two papers and builds the bundled model. See docs/training.md.

# Override one with, for example, --vars.data path/to/data. Paths may not hold spaces.
vars:
  config: configs/full.cfg
  data: assets
  opinions: "${vars.data}/opinions"
  train_pairs: "${vars.data}/pairs/legal.train.jsonl.gz"
  test_pairs: "${vars.data}/pairs/legal.dev.jsonl"
  work: work
  # What the `package` workflow packs.
  model: spacy_lecove/model
  version: "0.1.0"
  run: "python -m spacy_lecove.training ${vars.config}"
  paths: >-
    --paths.work ${vars.work} --paths.data ${vars.data} --paths.opinions ${vars.opinions}
    --paths.train_pairs ${vars.train_pairs} --paths.test_pairs ${vars.test_pairs}

assets:
  - dest: assets/nltk_data/corpora/wordnet.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip
    description: WordNet 3.0
  - dest: assets/nltk_data/corpora/wordnet_ic.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet_ic.zip
    description: WordNet's information content
  - dest: assets/nltk_data/corpora/semcor.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/semcor.zip
    description: SemCor
  - dest: assets/lecove.zip
    url: "https://files.osf.io/v1/resources/bce9f/providers/osfstorage/?zip="
    description: LeCoVe, from osf.io/bce9f

workflows:
  demo: [demo-papers, demo-model, demo-train]
  papers:
    [wordnet, tag, table-lr, table-ll, table-sg2, table-cbow10, table-sg10, table-generic,
     rerank, bert, sweep, classifier]
  model:
    [wordnet, tag, table-ll, table-sg10, encoder-1, encoder-2, encoder-3, encoder-4, export,
     neighbours, assemble, bundle]
  results: [compare, ablate]
  package: [pipeline, wheel]

# In a list, spaCy joins an item that is only a variable to the next one. A final slash stops that.
commands:
  - name: wordnet
    help: Compile WordNet to arrays
    script:
      - "${vars.run} wordnet ${vars.paths}"
    deps: ["${vars.data}/nltk_data"]
    outputs: ["${vars.work}/wordnet.npz"]

  - name: tag
    help: Tag and lemmatise the corpus
    script:
      - "${vars.run} tag ${vars.paths}"
    deps: ["${vars.opinions}"]
    outputs: ["${vars.work}/corpus"]

  - name: table-lr
    help: Train word2vec on raw words
    script:
      - "${vars.run} table:lr ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/corpus"
    outputs: ["${vars.work}/tables/lr"]

  - name: table-ll
    help: Train word2vec on lemmas
    script:
      - "${vars.run} table:ll ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/corpus"
    outputs: ["${vars.work}/tables/ll"]

  - name: table-sg2
    help: Train sense2vec SG-2
    script:
      - "${vars.run} table:sg2 ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/corpus"
    outputs: ["${vars.work}/tables/sg2"]

  - name: table-cbow10
    help: Train sense2vec CBOW-10
    script:
      - "${vars.run} table:cbow10 ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/corpus"
    outputs: ["${vars.work}/tables/cbow10"]

  - name: table-sg10
    help: Train sense2vec SG-10
    script:
      - "${vars.run} table:sg10 ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/corpus"
    outputs: ["${vars.work}/tables/sg10"]

  - name: table-generic
    help: Import the generic vectors
    script:
      - "${vars.run} table:generic ${vars.paths}"
    deps: ["${vars.config}"]
    outputs: ["${vars.work}/tables/generic"]

  - name: rerank
    help: Train the second paper's re-ranker, and write Table II
    script:
      - "${vars.run} rerank ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/wordnet.npz"
      - "${vars.work}/tables/lr"
      - "${vars.work}/tables/ll"
      - "${vars.work}/tables/generic"
      - "${vars.data}/words/legal-concepts.tsv"
    outputs:
      - "${vars.work}/reranker.npz"
      - "${vars.work}/results/table-ii.md"

  - name: bert
    help: Adapt BERT to criminal cases, and write Table 3
    script:
      - "${vars.run} bert ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.opinions}/"
    outputs:
      - "${vars.work}/bert"
      - "${vars.work}/results/table-3.md"

  - name: sweep
    help: Write Tables 4 and 5
    script:
      - "${vars.run} sweep ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.test_pairs}/"
      - "${vars.work}/tables"
      - "${vars.work}/bert"
      - "${vars.work}/reranker.npz"
    outputs:
      - "${vars.work}/results/table-4.md"
      - "${vars.work}/results/table-5.md"

  - name: classifier
    help: Train the first paper's classifier, and write Table 7
    script:
      - "${vars.run} classifier ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.train_pairs}/"
      - "${vars.test_pairs}/"
      - "${vars.work}/tables"
      - "${vars.work}/bert"
      - "${vars.work}/reranker.npz"
    outputs:
      - "${vars.work}/paper-model"
      - "${vars.work}/results/table-7.md"

  - name: encoder-1
    help: Tune the encoder on the first labels
    script:
      - "${vars.run} encoder:1 ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.opinions}/"
      - "${vars.work}/wordnet.npz"
      - "labels/encoder-1.tsv"
    outputs: ["${vars.work}/encoder-1"]

  - name: encoder-2
    help: Cut it to four layers, and tune it with the meaning classes too
    script:
      - "${vars.run} encoder:2 ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/encoder-1"
      - "labels/encoder-2.tsv"
      - "labels/classes.tsv"
    outputs: ["${vars.work}/encoder-2"]

  - name: encoder-3
    help: Tune it on new pairs, rich in motion verbs
    script:
      - "${vars.run} encoder:3 ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/encoder-2"
      - "labels/encoder-3.tsv"
    outputs: ["${vars.work}/encoder-3"]

  - name: encoder-4
    help: Finish it on phrasal verbs beside their one-word synonyms
    script:
      - "${vars.run} encoder:4 ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/encoder-3"
      - "labels/encoder-4.tsv"
    outputs: ["${vars.work}/encoder-4"]

  - name: export
    help: Write the encoder in int8
    script:
      - "${vars.run} export ${vars.paths}"
    deps: ["${vars.work}/encoder-4"]
    outputs: ["${vars.work}/exported"]

  - name: neighbours
    help: Build the bundled table and thesaurus
    script:
      - "${vars.run} neighbours ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/tables/ll"
      - "${vars.work}/tables/sg10"
      - "${vars.work}/wordnet.npz"
      - "${vars.data}/words/legal-concepts.tsv"
    outputs: ["${vars.work}/words"]

  - name: assemble
    help: Fit the fusion network, and write the model folder
    script:
      - "${vars.run} assemble ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/exported"
      - "${vars.work}/words"
      - "labels/fusion.tsv"
    outputs: ["${vars.work}/model"]

  - name: bundle
    help: Make that folder the package's own model
    script:
      - "${vars.run} bundle ${vars.paths}"
    deps: ["${vars.work}/model"]
    outputs: ["spacy_lecove/model"]

  - name: compare
    help: Measure the model beside its baselines
    script:
      - "${vars.run} compare ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.test_pairs}/"
      - "${vars.work}/model"
      - "${vars.work}/paper-model"
    outputs: ["${vars.work}/results/comparison.md"]

  - name: ablate
    help: Refit the fusion without each group of features
    script:
      - "${vars.run} ablate ${vars.paths}"
    deps:
      - "${vars.config}/"
      - "${vars.work}/model"
      - "labels/validation.tsv"
    outputs: ["${vars.work}/results/ablation.md"]

  - name: pipeline
    help: Assemble a spaCy pipeline around a model folder
    script:
      - "python -m spacy assemble configs/fusion.cfg ${vars.work}/pipeline --components.verb_pair_similarity.model ${vars.model}"
    deps:
      - "configs/fusion.cfg"
      - "${vars.model}/"
    outputs: ["${vars.work}/pipeline"]

  - name: wheel
    help: Build an installable wheel of that pipeline
    script:
      - "python -c \"import os, sys; os.makedirs(sys.argv[1], exist_ok=True)\" ${vars.work}/packages"
      - "python -m spacy package ${vars.work}/pipeline ${vars.work}/packages --name lecove --version ${vars.version} --build wheel --force"
    deps: ["${vars.work}/pipeline"]
    outputs: ["${vars.work}/packages"]

  - name: demo-papers
    help: Both papers at toy size
    script:
      - "python -m spacy_lecove.training configs/demo.cfg wordnet tag table:lr table:ll table:sg2 table:cbow10 table:sg10 table:generic rerank bert sweep classifier --paths.work ${vars.work}/demo"
    deps:
      - "configs/demo.cfg"
      - "examples"
    outputs: ["${vars.work}/demo/paper-model"]

  - name: demo-model
    help: The bundled model's recipe at toy size
    script:
      - "python -m spacy_lecove.training configs/demo.cfg encoder:1 encoder:2 export neighbours assemble compare ablate --paths.work ${vars.work}/demo"
    deps: ["${vars.work}/demo/paper-model"]
    outputs: ["${vars.work}/demo/model"]

  - name: demo-train
    help: Mine pairs, and train the fusion network with spaCy
    script:
      - "python -m spacy_lecove mine examples/opinions -n 20 -o ${vars.work}/demo/mined.jsonl"
      - "python -m spacy_lecove convert examples/pairs.csv -o ${vars.work}/demo/train.spacy"
      - "python -m spacy_lecove convert examples/pairs-test.csv -o ${vars.work}/demo/dev.spacy"
      - "python -m spacy train configs/fusion.cfg -o ${vars.work}/demo/trained --paths.train ${vars.work}/demo/train.spacy --paths.dev ${vars.work}/demo/dev.spacy --training.max_steps 100"
    deps:
      - "configs/fusion.cfg"
      - "examples"
    outputs: ["${vars.work}/demo/trained"]
