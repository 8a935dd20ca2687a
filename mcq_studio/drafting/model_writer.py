"""What the writers that use a model share."""

from mcq_studio.drafting.request import DraftReport, DraftRequest
from mcq_studio.engine.calls import Generation
from mcq_studio.quality.tested_model import TestedModel
from mcq_studio.question import Origin


class ModelWriter:
    name: str
    temperature = 0.6  # Unless the request sets one.
    batch_size = 48

    def __init__(self, model: TestedModel, request: DraftRequest, report: DraftReport) -> None:
        self.model, self.request, self.report = model, request, report
        if request.temperature is not None:
            self.temperature = request.temperature
        self._generations = 0

    def generation(self, prompt: str, pattern: str, max_tokens: int, **values: object) -> Generation:
        self._generations += 1  # With one seed for all, every sequence would draw the same numbers.
        seed = self.request.seed * 100_003 + self._generations
        rendered = self.model.prompts.render(prompt, **values)
        return Generation(rendered, pattern, max_tokens, self.temperature, self.request.top_p, seed)

    def origin(self, prompt: str = "") -> Origin:
        request, label = self.request, self.model.prompts.label(prompt) if prompt else ""
        writer = self.name if prompt else "rules"
        return Origin(
            self.model.name, request.strategy, writer, label, self.temperature, request.top_p, request.seed
        )
