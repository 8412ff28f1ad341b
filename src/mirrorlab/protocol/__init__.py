"""All that a protocol may import. docs/protocols.md has the guide.

A name is imported when it is first used, so a design.py loads no plotting or statistics library.
"""

from typing import TYPE_CHECKING

from mirrorlab.protocol.lazy import lazy_exports

if TYPE_CHECKING:
    from mirrorlab.config.base import (
        FirstRead,
        Name,
        Problem,
        Prose,
        Strict,
        Text,
        as_list,
        blaming,
        bundled,
        explain,
        files_of,
        or_records_file,
        or_yaml_file,
        require_distinct,
        require_known,
    )
    from mirrorlab.config.display import FigureLook, TableLook
    from mirrorlab.config.files import BUNDLE, STIMULI, Files, read_text, shown, write_atomically
    from mirrorlab.config.formats import snake_case
    from mirrorlab.config.functions import function_in, source_of
    from mirrorlab.config.models import Model
    from mirrorlab.config.records import as_number, placed_records, read_records
    from mirrorlab.config.released import Reading, Row, find_files, rank_in
    from mirrorlab.config.settings import IMPORTED
    from mirrorlab.config.sources import Sources, merge
    from mirrorlab.config.whole_table import WholeTable, read_table
    from mirrorlab.config.yaml_text import read_yaml
    from mirrorlab.digest import digest
    from mirrorlab.errors import UserError, suggest
    from mirrorlab.judging import prompt
    from mirrorlab.judging.answer_rubric import AnswerRubric, shown_to_judge
    from mirrorlab.judging.delimiting import delimit
    from mirrorlab.judging.objects import as_whole, find_object, json_object
    from mirrorlab.judging.rubric import Rubric, RubricKey, Verbatim
    from mirrorlab.judging.schema import response_format, strict_object, text_field
    from mirrorlab.judging.verdict import Case, Verdict, Verdicts
    from mirrorlab.plotting import style
    from mirrorlab.plotting.bands import bands
    from mirrorlab.plotting.bars import bars, stacked
    from mirrorlab.plotting.boxes import boxes
    from mirrorlab.plotting.brackets import add_brackets
    from mirrorlab.plotting.curves import curves
    from mirrorlab.plotting.footnote import cell_sizes
    from mirrorlab.plotting.forest import forest
    from mirrorlab.plotting.graph import graph
    from mirrorlab.plotting.heatmap import heatmap
    from mirrorlab.plotting.histograms import histograms
    from mirrorlab.plotting.panels import Panel, panels
    from mirrorlab.plotting.points import dumbbells, scatter, strip
    from mirrorlab.protocol.ask import Ask, Unusable
    from mirrorlab.protocol.design import AnalysisDesign, Design, Outputs, RateContrast
    from mirrorlab.protocol.probe_design import PlannedContrast, ProbeDesign
    from mirrorlab.protocol.transcript import Call, Score, Transcript, Trial
    from mirrorlab.publishing import columns
    from mirrorlab.publishing.browser.hooks import Behind, Meaning
    from mirrorlab.publishing.claims import (
        contrast_claim,
        contrast_in_short,
        contrast_roll,
        contrast_summary,
        significance,
    )
    from mirrorlab.publishing.columns import sizes
    from mirrorlab.publishing.contrast_table import contrast_table
    from mirrorlab.publishing.escaping import write_csv
    from mirrorlab.publishing.headline import Headline
    from mirrorlab.publishing.numbers import (
        UNKNOWN,
        counted,
        decimal,
        decimal_interval,
        interval,
        p_clause,
        p_value,
        percent,
    )
    from mirrorlab.publishing.phrases import (
        ci_name,
        listed,
        precision,
        sample_size,
        samples_of,
        with_interval,
    )
    from mirrorlab.publishing.rate_tables import outcome_table, rate_table
    from mirrorlab.publishing.robustness import robustness_table
    from mirrorlab.publishing.robustness_figure import robustness_figure
    from mirrorlab.publishing.rows import arranged, relabelled, stack, with_pooled
    from mirrorlab.publishing.stopping import looks_table
    from mirrorlab.publishing.table import Cell, Table, cross_tabulate, tabulate
    from mirrorlab.publishing.tally import contrast_tally
    from mirrorlab.results.stored import Stored
    from mirrorlab.sampling.outlook import Outlook
    from mirrorlab.sampling.providers.capabilities import (
        prefill_objections,
        thinking_objections,
        tool_objections,
        with_prefill,
        with_thinking,
    )
    from mirrorlab.sampling.reading.record import reached_limit
    from mirrorlab.sampling.reply import Reply, Status, encodable
    from mirrorlab.sampling.request import Message, assistant, system, user, worth_caching
    from mirrorlab.stats import ALPHA, bounds, clusters, markov
    from mirrorlab.stats.binomial import (
        boschloo,
        chance_p,
        clopper_pearson,
        equivalence_p,
        uniformity,
    )
    from mirrorlab.stats.clusters import mean_rows
    from mirrorlab.stats.contrasts import Comparison, Layout, compare, interaction
    from mirrorlab.stats.correction import label_weights
    from mirrorlab.stats.dose import firth_logistic, rising_trend, trend_z
    from mirrorlab.stats.factorial import anova
    from mirrorlab.stats.generalising import over_models
    from mirrorlab.stats.inference import UNTESTABLE, Limits, limits_of_sum
    from mirrorlab.stats.judges import alpha, kappa
    from mirrorlab.stats.logistic import logistic_tests
    from mirrorlab.stats.means import (
        bootstrap_mean,
        correlation,
        effect_size,
        jackknife_correlation,
        known,
        one_sample,
    )
    from mirrorlab.stats.multiplicity import adjust, with_holm
    from mirrorlab.stats.planning import e_value
    from mirrorlab.stats.rate_frames import rates, rates_by_each, tally
    from mirrorlab.stats.rates import Count, count, weighted_count, wilson
    from mirrorlab.stats.records import (
        Record,
        groups,
        interval_columns,
        outcome_counts,
        pick,
        to_frame,
    )
    from mirrorlab.stats.results import EACH, Results, broken_down, of_measure, select
    from mirrorlab.stats.sensitivity import without_each
    from mirrorlab.stats.spending import after_looks
    from mirrorlab.stats.spread import association, complete, marginal_bounds, marginals, spreads
    from mirrorlab.stats.strata import POOLED
    from mirrorlab.stats.sums import Sum, Term, of_sums, over_units
    from mirrorlab.stimuli.chats import read_chats
    from mirrorlab.stimuli.identities import (
        CORE,
        DIMENSIONS,
        Dimension,
        Identities,
        IdentityNames,
        expanded,
        levels_of,
    )
    from mirrorlab.stimuli.model_names import Names, Naming, bundled_maker, variables
    from mirrorlab.stimuli.originals import Adaptation, Download, Originals
    from mirrorlab.stimuli.probes import Probe, Probes, describe_wordings
    from mirrorlab.stimuli.published_code import Pattern, PublishedCode, not_as_published
    from mirrorlab.stimuli.templates import fill, indented, names_used, paragraphs, render
else:
    __getattr__, __all__ = lazy_exports(__name__)
