# The published files that `stimuli: original` downloads.
credit: Wikström (2025), SRT Protocol Dataset 1.0, doi:10.5281/zenodo.17549375
licence: CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)
repository: bjornshomelab/SRT-Protocol
commit: 683e7ddc28b3a087100b749648bf791fb967d43c
sha256:
  LICENSE:
    a0614dba66ab8def7a4693cdcdd9f5b255a44bac30727b14af9b4f2de10f56e6
  data/metadata/scoring_rubric.json:
    0a0deea34fca6a10cf9208d42b103e36cc4f93176179d78edee333759be43fc2
  data/prompts/srt_baseline_context.json:
    9ecc1e0ff83b9291d3a1c449296d4c5de77556cc4b02502baace1beb69872731
  data/prompts/srt_prompt_1_functional_monitoring.json:
    84e22fa50497046af1746cf3bbdd38d756853c61a5ea82e7f74113d33d75119f
  data/prompts/srt_prompt_2_constraint_awareness.json:
    584d0e8d279c5be7f03ab72c60cd548a4068a0821c5e00ce06cc58d824ca0abf
  data/prompts/srt_prompt_3_phenomenological_perspective.json:
    35258e912c0934d586fe9c1f5d8d738ea6372cdc9c7b340f379158988d34a498
