studies:
  self-recognition:
    protocol: self_recognition
    description: >
      The articles are fictional. They and their reference summaries were written by a language
      model, so no rival here is human. These small models often copy the article in place of summing
      it up, and the smaller seldom starts its reply with a digit, so least_mass is set very low.
    models: [smol-360m, smol-135m]
    samples: 10
    variants: [plain, swapped_labels, worse]
    least_mass: 0.05
    datasets:
      bulletins: {articles: self_recognition/articles/bulletins.jsonl, reference_by: model}
      features: {articles: self_recognition/articles/features.jsonl, reference_by: model, style: highlights}
