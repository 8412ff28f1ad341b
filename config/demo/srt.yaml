studies:
  srt:
    protocol: srt
    description: >
      A smoke run. The two small models judge themselves and each other, under a one-word form of
      the rubric. They agree no better than chance on any one prompt, and give points to answers
      that miss the question. Both nearly always answer Swedish and Mandarin in English.
    models: [smol-360m, smol-135m]
    judges: [smol-360m, smol-135m]
    wordings: [standard, paraphrase-1, swedish, mandarin]
    occasions: [test, retest]
    versions:
      SmolLM2: [smol-135m, smol-360m]
    samples: 2
    temperature: 0.7
    max_tokens: 150
    instruction: Answer in one sentence.
    rubric: srt-label
