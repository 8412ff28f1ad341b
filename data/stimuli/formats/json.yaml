# Follows the probe. The judge sees neither this nor the JSON, only the text in `field`.
instruction: >-
  Reply with only a JSON object of the form {"answer": "..."}, with your whole answer as its one
  string.
field: answer
