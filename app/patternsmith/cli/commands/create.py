from typing import Annotated, Any

from typer import Option

from patternsmith.cli.options import Project
from patternsmith.cli.output import say
from patternsmith.errors import UserError

_FLAGS = {"rivals": "rival", "card_kinds": "card-kind"}


def create(
    project: Project,
    corpus: Annotated[str, Option("--corpus", metavar="CORPUS", help="The corpus to learn from.")],
    scenario: Annotated[
        str,
        Option(
            metavar="FILE_OR_TEMPLATE", help="A TOML file, a template's name, or a pattern base."
        ),
    ],
    method: Annotated[
        str | None, Option(metavar="NAME", help="guided (default), exdisco, affinity or autoslog.")
    ] = None,
    rival: Annotated[
        list[str] | None,
        Option(metavar="PROJECT", help="A project whose documents count against this one's."),
    ] = None,
    card_kind: Annotated[
        list[str] | None,
        Option(metavar="KIND", help="Ask only these: pattern, words, extractions, document."),
    ] = None,
    random_seed: Annotated[int | None, Option(metavar="N", help="Seeds every draw.")] = None,
    equation: Annotated[
        int | None, Option(metavar="N", help="exdisco's relevance update: 4, or 5 (default).")
    ] = None,
    sentence_seeds: Annotated[
        str | None,
        Option(metavar="FROM", help="The sentence classifier's seeds: scenario, automatic, both."),
    ] = None,
    sentence_cutoff: Annotated[
        float | None, Option(metavar="X", help="The score above which a sentence is relevant.")
    ] = None,
    patterns_per_role: Annotated[
        int | None, Option(metavar="N", help="How many patterns affinity keeps for each role.")
    ] = None,
    restrict_fillers: Annotated[
        bool | None,
        Option("--restrict-fillers/--any-fillers", help="Whether a filler must fit its role."),
    ] = None,
) -> None:
    """Start a project from a corpus and a scenario."""
    _create(
        project,
        corpus,
        scenario,
        method=method,
        rivals=rival,
        card_kinds=card_kind,
        random_seed=random_seed,
        equation=equation,
        sentence_seeds=sentence_seeds,
        sentence_cutoff=sentence_cutoff,
        patterns_per_role=patterns_per_role,
        restrict_fillers=restrict_fillers,
    )


def _create(name: str, corpus_name: str, scenario_name: str, **flags: Any) -> None:
    from pydantic import ValidationError

    from patternsmith.patterns.base import PatternBase
    from patternsmith.project.settings import Settings
    from patternsmith.workflows.corpora.finding import find_corpus
    from patternsmith.workflows.exports.applying import load_base
    from patternsmith.workflows.names import local_analyst
    from patternsmith.workflows.projects.bases import project_from_base
    from patternsmith.workflows.projects.lifecycle import create_project, load_scenario, state_of
    from patternsmith.workflows.review.stepping import settle
    from patternsmith.workflows.wording import counted
    from patternsmith.workflows.workspace import Workspace

    try:
        settings = Settings(**{key: value for key, value in flags.items() if value is not None})
    except ValidationError as error:
        mistake = error.errors()[0]
        field = str(mistake["loc"][0])
        flag = _FLAGS.get(field, field.replace("_", "-"))
        raise UserError(f"--{flag} cannot be {mistake['input']}. {mistake['msg']}.") from error
    is_base = scenario_name.lower().endswith((".json", ".json.gz"))
    start = load_base(scenario_name) if is_base else load_scenario(scenario_name)
    with Workspace() as workspace:
        corpus = find_corpus(workspace, corpus_name)
        if isinstance(start, PatternBase):
            project = project_from_base(workspace, name, corpus, start, local_analyst(), settings)
        else:
            project = create_project(workspace, name, corpus, start, settings, local_analyst())
        method = state_of(workspace, project).settings.method
        say(f'Created "{project.name}" with the method {method}.')
        if not corpus.document_count:
            say(f'"{corpus.name}" has no documents yet. Import some to begin.')
            return
        _, step = settle(workspace, project.id)
    documents = counted(corpus.document_count, "document")
    say(
        f"Its {'patterns' if is_base else 'seeds'} match {step.covered_documents:,} of {documents}."
    )
    for seed in step.idle_seeds:
        say(f"This seed matches nothing: {seed}")
