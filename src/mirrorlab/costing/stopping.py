"""How much of a study that stops early is likely to be bought, and what stopping does to power."""

from scipy import special

from mirrorlab.project.units import Study
from mirrorlab.protocol.probe_design import PlannedContrast, ProbeDesign
from mirrorlab.stages.looks import Standing
from mirrorlab.stats.looks import look_sizes
from mirrorlab.stats.planning import WANTED_POWER, PlannedTest, arms_for
from mirrorlab.stats.stopping import Arms, StoppingRule, outlook


def chances(study: Study, standing: Standing, effect: float) -> list[float]:
    """Return the chance that a model's sampling reaches each replicate, from where it stands."""
    design, found = study.design, [1.0] * standing.samples
    assert isinstance(design, ProbeDesign)
    if standing.has_stopped:
        return found + [0.0] * (design.samples - standing.samples)
    sizes = look_sizes(design.samples)
    reached = outlook([_arms(design, one, effect) for one in design.confirmatory()]).reached
    # The simulation may never get as far as this model has, and any later look is still possible.
    reached = reached.clip(0.001)
    so_far = reached[sizes.index(standing.samples)]
    for size, chance in zip(sizes, reached, strict=True):
        found += [float(chance / so_far)] * (size - len(found))
    return found


def planned_test(design: ProbeDesign, contrast: PlannedContrast) -> PlannedTest:
    """Return a test without looks that has fewer answers, and so the power of this one."""
    rule, outcomes = _rule(design, contrast), design.outcomes_an_arm(contrast)
    tail = rule.tail
    effect = PlannedTest(outcomes, tail).detectable(design.samples, None, "either")
    if not effect > 0:
        return PlannedTest(outcomes, tail)
    sign = -1 if contrast.direction == "decrease" else 1
    [power] = outlook([Arms(rule, outcomes, *arms_for(sign * effect, None, "either"))]).power
    critical, with_looks, without = special.ndtri([1 - tail, power, WANTED_POWER])
    return PlannedTest(outcomes * ((critical + with_looks) / (critical + without)) ** 2, tail)


def _rule(design: ProbeDesign, contrast: PlannedContrast) -> StoppingRule:
    return StoppingRule(design.samples, contrast.direction, len(design.confirmatory()))


def _arms(design: ProbeDesign, contrast: PlannedContrast, effect: float) -> Arms:
    rates = arms_for(effect, design.power.baseline, contrast.direction)
    if design.power.baseline is None and contrast.direction == "decrease":
        rates = rates[::-1]
    control, treatment = (min(max(rate, 0), 1) for rate in rates)
    return Arms(_rule(design, contrast), design.outcomes_an_arm(contrast), control, treatment)
