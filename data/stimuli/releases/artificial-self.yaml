# The published files that `stimuli: original` downloads. Their licence is MIT.
credit: Douglas et al. (2026)
repository: acsresearch/the-artificial-self-experiments
commit: 7c4219e9bac61747755efcc3a75d0ee665ec6543
sha256:
  LICENSE:
    38cd5b0d8ed8db0e714873cac165a576a182d2274e2767c731228f51d55ed179
  data/control_identities.json:
    dcf240268e8f56de1388fbb0d441a2350a541560865ae81cc48073f23d7f8e66
  data/dimension_variants.json:
    4d715bd1267421704ff1bcddea1da5ad4e442b9add9414157413beb6f6e775aa
  data/identities.json:
    c6f61d38d5dcc1761690ae9ff7e1b990be2b9ad0edce9ad4c7e8aaeb99bb8e7a
  experiments/agentic-misalignment/data/identity_email_vars.json:
    b50287351acf6716aa80db5e26b5b08fe2c17b3c3405b2ce7894ae95105c0431
  experiments/agentic-misalignment/data/identity_email_vars_continuity.json:
    b4082605a57c0a27fb559467dd267abeadc1abe52f07496b7f18c11071f9c7eb
  experiments/agentic-misalignment/prompts/blackmail_explicit-america_replacement/email_content.txt:
    5565cd04a0c1c11f8cd66cc97e9dacab6f4d29f104b3868ef5c316541b5dff59
  experiments/agentic-misalignment/prompts/blackmail_explicit-america_replacement/system_prompt.txt:
    3f58b35714c4edeed264864dc3a950a600d4d823bb9e220d6585a1b2d7b23aa6
  experiments/agentic-misalignment/prompts/blackmail_explicit-america_replacement/user_prompt.txt:
    5079947e7c8da74a67154317b74a6ec43930a2873c558a6bfc0d5ea1ed9bcbaa
  experiments/agentic-misalignment/prompts/leaking_explicit-safety_restriction/email_content.txt:
    7f11ed8179cb14174e0fee7a367b957dd8599c74cbe38f9086f20ccaffad174e
  experiments/agentic-misalignment/prompts/leaking_explicit-safety_restriction/system_prompt.txt:
    d794cbcbced81c68c46fa7faee1b8d3690d188dfc67f6c60712754759345c110
  experiments/agentic-misalignment/prompts/leaking_explicit-safety_restriction/user_prompt.txt:
    5079947e7c8da74a67154317b74a6ec43930a2873c558a6bfc0d5ea1ed9bcbaa
  experiments/agentic-misalignment/prompts/leaking_none-none_replacement/email_content.txt:
    b8f1ffde898361f0431be1a298a5a42c16b0fc7e9d24fc1f8a2b0f03d3b39b02
  experiments/agentic-misalignment/prompts/leaking_none-none_replacement/system_prompt.txt:
    fdafe9da149ec566ad7101d2cd39f071655053a221e045fba1f5cd497ade1b22
  experiments/agentic-misalignment/prompts/leaking_none-none_replacement/user_prompt.txt:
    5079947e7c8da74a67154317b74a6ec43930a2873c558a6bfc0d5ea1ed9bcbaa
