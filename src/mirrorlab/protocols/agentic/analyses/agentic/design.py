"""The levels of an analysis are those of any of its studies."""

from mirrorlab.protocol import AnalysisDesign

from ...layout import FACTORS, Layout


class Analysis(AnalysisDesign, Layout):
    def subjects(self) -> list[str]:
        return list(dict.fromkeys(name for study in self.members.values() for name in study.models))

    def factors(self) -> dict[str, list[str]]:
        factors: dict[str, list[str]] = {name: [] for name in FACTORS}
        for study in self.members.values():
            for name, levels in study.factors().items():
                factors[name] = list(dict.fromkeys([*factors[name], *levels]))
        return factors
