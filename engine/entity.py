"""The entity: the engine's parts, put together over a set of ports."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from .chat.answering import Answering
from .chat.attaching import Attaching
from .chat.continuing import Continuing
from .chat.conversation import Conversation
from .chat.deep.dive import DeepRecall
from .chat.history import History
from .chat.off_record import OffRecord
from .chat.replies import Replies
from .chat.seeing import Seeing
from .context.composer import Composer
from .context.digest import Digest, compose_digest
from .context.gathering import Gatherer
from .context.lane import Lane
from .context.memory_lanes import CriticalLane, FacetLane, InstructionLane, MemoryLane
from .context.message_lane import MessageLane
from .context.offers import ContextRequest
from .context.present import PersonaLane, PresentLane
from .context.search.reranking import Reranking
from .context.search.search import Recall
from .context.tail import TailLane
from .features.agenda.agendas import Agendas
from .features.documents.documents import Documents
from .features.documents.filing import DocumentFiler
from .features.documents.lane import DocumentLane
from .features.documents.offering import DocumentOffers
from .features.erase_requests.finding import Finder
from .features.erase_requests.requests import EraseRequests
from .features.handoff.keeping import HandoffKeeper
from .features.handoff.lane import HandoffLane, Resuming
from .features.handoff.prose import HandoffWriter
from .features.insights.insights import Insights
from .features.insights.reflection import Reflector
from .features.plans.event_watch import EventWatch
from .features.plans.interpreting import Interpreter
from .features.plans.notifications import Notifications
from .features.plans.planner import Planner
from .features.profile import Profile
from .features.projects.learning import ProjectLearner
from .features.projects.placing import Placer
from .features.projects.projects import Projects
from .features.repair.conflicts import Conflicts
from .features.repair.healer import Healer
from .features.repair.rebuilding import Rebuilder
from .features.repair.rereading import Rereader
from .features.senses.introspection import Introspection
from .features.senses.lane import SenseOffers
from .features.senses.senses import Senses
from .features.sharing import Sharing
from .features.subjects.lane import offer_links
from .features.subjects.subjects import Subjects
from .features.summaries.folding import Folder
from .features.summaries.prose import Summariser
from .features.summaries.story import Story
from .features.topics.filer import Filer
from .features.topics.map import Map
from .features.workflows.learning import WorkflowLearner
from .features.workflows.workflows import Workflows
from .language.caches import empty_caches
from .memory.curation import Curation
from .memory.erasure_preview import Erasing
from .memory.following import Following
from .memory.forgetting import Forgetting
from .memory.learning import Learner
from .memory.reading import Reading
from .memory.refining import Refiner
from .memory.subject_learning import SubjectLearner
from .memory.use import Use
from .model.errors import StoreError
from .model.journal import (
    OWNER,
    Person,
    checked_id,
    checked_locale,
    checked_name,
    checked_text,
    checked_time,
    parse_zone,
)
from .model.mechanisms import Mechanism
from .model.receipt import Receipt
from .model.settings import DEFAULT_BUDGET, Settings, checked_budget, checked_settings
from .people.accounts import Accounts
from .people.credentials import Credentials
from .people.importing.backlog import ImportBacklog
from .people.importing.importer import Importer
from .people.importing.undoing import Undoing
from .people.restoring import Restoring
from .people.subscriptions import Subscriptions
from .ports.accounts import Passwords
from .ports.attachments import Uploads
from .ports.broadcast import Broadcast
from .ports.clock import Clock
from .ports.embedder import Embedder, Embedders, EmbedderStatus
from .ports.imports import ExportFiles
from .ports.jobs import Backlog
from .ports.outreach import Notifier
from .ports.providers import Providers
from .ports.reader import Reader
from .ports.reranker import Reranker
from .ports.senses import Surroundings
from .ports.store import Store
from .runtime.background_model import BackgroundModel
from .runtime.chosen_embedder import ChosenEmbedder
from .runtime.holding import Holding
from .runtime.indexing import Indexer
from .runtime.language_models import Models
from .runtime.local_only import LocalOnly
from .runtime.mentions import Mentions
from .runtime.outgoing import Outgoing
from .runtime.reading_speed import ReadingSpeed
from .runtime.reindexing import Reindexing
from .runtime.trail import Trails
from .runtime.worker import JobHandler, Worker, in_turn
from .tick.neighbours import Neighbours
from .tick.step import Event, Step, Trigger
from .tick.tick import Tick


@dataclass(frozen=True)
class Health:
    embedder: EmbedderStatus
    backlog: Backlog


class Entity:
    def __init__(
        self,
        store: Store,
        default_embedder: Embedder,
        embedders: Embedders,
        reranker: Reranker,
        reader: Reader,
        providers: Providers,
        broadcast: Broadcast,
        notifier: Notifier,
        passwords: Passwords,
        export_files: ExportFiles,
        uploads: Uploads,
        surroundings: Surroundings,
        clock: Clock,
        zone: str = "UTC",
        without: frozenset[Mechanism] = frozenset(),
    ) -> None:
        """`zone` is the time zone that a new person starts with."""
        self.store, self.clock, self.reranker, self._zone = store, clock, reranker, zone
        self._changing_a_person = asyncio.Lock()
        self._erasures = 0
        """As of the last tick. Another process's erasure must reach this one's caches too."""
        new_worker = partial(Worker, store.jobs, store.journal, clock)
        self.worker = new_worker()
        self.refining = new_worker()
        """The work that needs a language model. It has a loop of its own, so that nothing waits for it."""
        self.courier = new_worker()
        """Likewise for webhooks."""

        # Models, and search.
        self.trails = Trails(store.journal, store.receipts, store.index, self._local_embedder)
        mentions = Mentions(store.index, reader, self._local_embedder)
        holding = Holding(store.marks, store.journal, store.memories, mentions)
        self.local_only = LocalOnly(
            store.marks, store.journal, store.memories, store.shares, holding, self.trails
        )
        self.outgoing = Outgoing(store.sent, store.people, clock)
        self.models = Models(store.settings, providers)
        self.background_model = BackgroundModel(store, clock, self.models, self.local_only, self.outgoing)
        self.embedder = embedder = ChosenEmbedder(
            store.settings, store.jobs, self.local_only, clock, default_embedder, embedders, self.outgoing
        )
        self.reindexing = Reindexing(store, clock, embedder, embedders, new_worker())
        self._reranking = Reranking(store.journal, reranker)
        recall = Recall(store.index, store.memories, store.subjects, embedder)
        indexer = Indexer(store.index, embedder)

        # People.
        self.credentials = Credentials(store.credentials, store.people, clock)
        self.subscriptions = Subscriptions(self.credentials, store.plans, self.local_only)
        self.accounts = Accounts(
            store.accounts, store.people, store.imports, clock, passwords, self.credentials, export_files
        )
        self.sharing = Sharing(store.memories, store.shares, self.local_only, clock)

        # Memory.
        neighbours = Neighbours(
            store.memories, store.subjects, store.index, store.journal, reader, store.projects
        )
        self.ticker = tick = Tick(store, neighbours, clock, broadcast, without)
        self.reading = Reading(store.journal, store.index, embedder, reader)
        self.learner = learner = Learner(self.reading, store.readings, store.memories, tick, without)
        self.subject_learner = SubjectLearner(store, clock)
        self.memories = Curation(
            store.memories,
            store.journal,
            store.jobs,
            self.reading,
            self.subject_learner,
            clock,
            broadcast,
            tick,
            Following(store.memories, self.trails),
        )
        self.forgetting = Forgetting(store, broadcast, self.worker)
        self.erasing = Erasing(
            self.forgetting,
            self.trails,
            store.eraser,
            store.journal,
            store.receipts,
            uploads,
            store.sent,
            store.withheld,
        )
        finder = Finder(store.journal, store.memories, store.index, recall, self.trails)
        self.erase_requests = EraseRequests(
            store.journal, store.memories, store.withheld, finder, tick, self.worker
        )
        self.profile = Profile(store.profiles, store.memories, embedder, broadcast)
        self.insights = Insights(store.insights, store.journal, store.memories, clock, broadcast)
        self.workflows = Workflows(store.workflows, store.journal, store.memories, embedder, clock, broadcast)
        self._document_filer = DocumentFiler(store.documents, store.journal)
        self.documents = Documents(store.documents, store.journal)
        self.story = Story(store.summaries, store.journal, store.memories, store.readings, clock)
        self.subjects = Subjects(store.subjects, store.memories, store.amendments, clock, tick)
        placer = Placer(store.projects, store.journal, store.index, embedder)
        self.projects = Projects(store.projects, store.journal, store.memories, placer, clock, broadcast)
        filer = Filer(store, embedder, self.reading, tick)
        self.map = Map(store, clock, broadcast, filer, self.subjects, self.local_only)
        self.healer = Healer(store, clock, tick, learner, self.map)
        self.conflicts = Conflicts(store.healing, store.journal, store.memories, clock, tick)
        self.rebuilder = Rebuilder(
            store.journal,
            store.memories,
            store.jobs,
            clock,
            self.background_model,
            self.reindexing.worker,
            self.refining,
        )

        # The present and the future.
        introspection = Introspection(
            store.journal, store.memories, store.sensed, store.settings, embedder, self.models
        )
        self.senses = Senses(store.sensed, store.settings, surroundings, clock, introspection, self.outgoing)
        self.plans = Planner(store.plans, store.journal, store.people, clock, broadcast, store.sensed)
        self.interpreter = Interpreter(store.plans, self.background_model, clock, broadcast)
        self.agendas = Agendas(store.plans, self.senses)
        self.notifications = Notifications(
            store,
            clock,
            broadcast,
            notifier,
            self.courier,
            self.senses.news,
            self.outgoing,
            self.agendas.brief,
        )
        watch = EventWatch(store.plans, store.people, clock, self.notifications.announce)
        self.senses.poller.listeners.append(watch.follow)

        # The conversation.
        self.seeing = Seeing(store.journal, store.pictures)
        self.attaching = Attaching(
            store.journal,
            store.pictures,
            uploads,
            indexer,
            self._document_filer.file,
            clock,
            broadcast,
            self.reindexing.worker,
        )
        self.resuming = Resuming(store.handoffs, store.journal, store.memories, self.documents)
        self.lanes = self._lanes()
        ports = store.journal, store.memories, store.index
        self.composer = Composer(
            Gatherer(
                *ports,
                self.local_only,
                recall,
                self._reranking,
                self.lanes,
                store.projects,
                self.projects.place,
                without,
            )
        )
        self.deep = DeepRecall(
            store.journal,
            store.memories,
            store.index,
            store.marks,
            clock,
            self.background_model,
            recall,
            self.map,
        )
        answering = Answering(
            store.settings,
            store.receipts,
            store.memories,
            self.local_only,
            clock,
            self.composer,
            self.models,
            self.plans,
            self.deep,
            ReadingSpeed(store.settings),
            self.seeing,
            self.outgoing,
            self.erase_requests,
            self.interpreter,
        )
        self.off_record = OffRecord(clock, broadcast, answering)
        self.replies = Replies(store.journal, clock, broadcast, answering, self.worker)
        self.conversation = Conversation(
            store.journal, clock, broadcast, self.replies, self.worker, self.erase_requests
        )
        self.history = History(store.journal, store.receipts, clock, broadcast, recall)
        self.continuing = Continuing(store.settings, self.history, self.conversation)

        # History from elsewhere.
        self.restoring = Restoring(store, clock, indexer, self.reading, tick, self.reindexing.worker)
        busy, learn = self.replies.busy, learner.learn_imported
        backlog = ImportBacklog(
            store.imports, new_worker(), clock, indexer, embedder, learn, self.background_model, busy
        )
        undoing = Undoing(store.imports, store.eraser, store.receipts, self.ticker)
        self.imports = Importer(
            store.imports, store.people, clock, export_files, backlog, self.restoring, undoing
        )

        reflector = Reflector(store, clock, self.background_model, busy)
        tick.steps.extend(self._steps(reflector))
        self._assign_jobs(indexer, reflector)

    def _steps(self, reflector: Reflector) -> list[Step]:
        """The whole tick. An event runs, in this order, the steps that have its trigger."""
        store, clock, tick = self.store, self.clock, self.ticker
        use, batch = Use(store.journal, store.memories, store.receipts), Trigger.LIVE | Trigger.IMPORTED
        handoffs = HandoffKeeper(
            store.handoffs, store.readings, store.memories, store.jobs, self.background_model
        )
        projects = ProjectLearner(
            store.projects, store.journal, store.memories, self.projects.placer, tick.broadcast
        )
        return [
            Step(Trigger.READ, projects.learn),
            Step(Trigger.MESSAGE, self.learner.remember),
            Step(Trigger.MESSAGE, use.reinforce),
            Step(Trigger.MESSAGE, self.subject_learner.learn),
            Step(Trigger.WRITTEN, tick.settle, repeats=True),
            Step(Trigger.REVISED, use.find_later_echoes),
            Step(batch, self._document_filer.learn),
            Step(Trigger.LIVE, self.plans.learn),
            Step(batch | Trigger.REVISED, self.profile.learn),
            Step(batch, self.insights.learn),
            Step(batch, WorkflowLearner(store.workflows, tick.broadcast).learn),
            Step(Trigger.LIVE, Folder(store, clock, self.background_model).fold),
            Step(Trigger.IMPORTED, Folder(store, clock, None).fold),
            Step(Trigger.LIVE, handoffs.keep),
            Step(Trigger.LIVE, reflector.queue),
            Step(Trigger.CLOCK, lambda _: self.notifications.speak()),
            Step(Trigger.CLOCK, tick.decay, repeats=True),
            Step(Trigger.CLOCK, lambda _: self.map.filer.tick()),
            Step(Trigger.CLOCK, lambda _: self.local_only.keep_up()),
            Step(Trigger.CLOCK, lambda _: self.memories.following.catch_up()),
            Step(Trigger.CLOCK, lambda _: self.attaching.uploads.discard_abandoned()),
            Step(Trigger.CLOCK, self.healer.heal_due),
            Step(Trigger.CLOCK, lambda _: self.senses.introspection.note_tick(clock.now())),
        ]

    def _lanes(self) -> list[Lane]:
        """The whole context, in the order of what would be worst to lose."""
        documents = DocumentOffers(self.store.documents, self.store.journal)
        return [
            PersonaLane("persona", "persona", "self", 0.35, digest_share=0),
            PresentLane("present", "sense", "live", 1, digest_share=0),
            TailLane("recent turns", "tail", "turns", 0.25, digest_share=0),
            CriticalLane("always kept", "critical", "vital", 0.6, digest_share=0),
            InstructionLane("instructions", "preference", "instructions", 0.1, digest_share=0.2),
            FacetLane("facets", "facet", "self", 0.04, digest_share=0),
            Lane("pictures", "message", "recalled", 0.2, self.seeing.offer, digest_share=0),
            Lane("plans", "plan", "live", 0.25, self.plans.offer),
            Lane("unset reminders", "sense", "live", 0.1, self.interpreter.offer),
            Lane("agenda", "plan", "live", 0.4, self.agendas.offer),
            Lane("senses", "sense", "live", 0.2, SenseOffers(self.senses).offer),
            # The profile precedes the lanes that quote, to keep the system message still.
            Lane("profile", "profile", "profile", 0.05, self.profile.offer),
            Lane("workflows", "workflow", "workflow", 0.4, self.workflows.offer),
            Lane("project", "message", "recalled", 0.2, self.projects.offer),
            Lane("insights", "profile", "inferred", 0.04, self.insights.offer, gives_way=True),
            HandoffLane("hand-off", "handoff", "recalled", 0.2, self.resuming.offer, gives_way=True),
            Lane("story", "summary", "recalled", 0.6, self.story.offer),
            Lane("subjects", "memory", "recalled", 0.08, offer_links, gives_way=True),
            Lane("erase requests", "sense", "live", 0.1, self.erase_requests.offer),
            Lane("shares", "memory", "recalled", 0.15, self.sharing.offer),
            DocumentLane("documents", "document", "documents", 1, documents.offer, digest_share=0.6),
            MemoryLane("memories", "memory", "recalled", 0.25, digest_share=0),
            MessageLane("messages", "message", "recalled", 1, digest_share=0),
        ]

    def _assign_jobs(self, indexer: Indexer, reflector: Reflector) -> None:
        store, clock, model, busy = self.store, self.clock, self.background_model, self.replies.busy
        steady, refiner = (
            self.embedder.steady,
            Refiner(store, clock, model, self.learner, busy),
        )
        self.worker.assign(
            JobHandler("reply", self.replies.mark_interrupted),
            JobHandler("index", in_turn(indexer.index, refiner.queue), in_order=True),
            JobHandler("embed", steady(indexer.embed), ready=lambda: self.embedder.status.ready),
            JobHandler(
                "learn", steady(partial(self.learner.learn, then=Trigger.LIVE)), batch=16, in_order=True
            ),
        )
        refining = replace(refiner.handler(), do=steady(refiner.refine))
        self.refining.assign(
            refining,
            self.imports.backlog.refining(refining),
            Summariser(store.summaries, store.journal, store.memories, clock, model, busy).handler(),
            HandoffWriter(store.handoffs, store.journal, store.memories, clock, model, busy).handler(),
            reflector.handler(),
        )
        rereading = Rereader(
            store, clock, self.ticker, self.learner, self.subject_learner, self.profile, busy
        ).handler()
        adopting = self.restoring.handler()
        self.reindexing.worker.assign(
            replace(adopting, do=in_turn(adopting.do, self._document_filer.file)),
            self._document_filer.handler(),
            self.reindexing.handler(),
            JobHandler("refile", indexer.refile),
            replace(rereading, do=steady(rereading.do)),
        )
        self.courier.assign(self.notifications.handler())

    async def person(self, id: str = OWNER) -> Person:
        """The person with this id or username, who is created on first use."""
        person = await self.accounts.find(checked_id(id, "A person's id"))
        if person is None:
            person = Person(id, zone=self._zone)
            await self.store.people.save(person)
        return person

    async def save_person(self, person: Person) -> Person:
        parse_zone(person.zone)
        checked_locale(person.locale)
        person = replace(person, name=checked_name(person.name, "Your name"))
        old = await self.store.people.get(person.id)
        await self.store.people.save(person)
        if old and old.zone != person.zone:
            await self.plans.follow_zone(person, old.tz)
        return person

    async def change_person(self, person: Person, change: Callable[[Person], Person]) -> Person:
        """`change` is given them as they are now, so that two changes at once both last."""
        async with self._changing_a_person:
            return await self.save_person(change(await self.store.people.get(person.id) or person))

    async def settings(self) -> Settings:
        return await self.store.settings.load()

    async def change_settings(
        self,
        *,
        name: str | None = None,
        persona: str | None = None,
        budget: int | None = None,
        thorough: bool | None = None,
        deep: bool | None = None,
        deep_opening: bool | None = None,
        deep_tokens: int | None = None,
        automatic: bool = False,
        local_reply_tokens: int | None = None,
        hosted_reply_tokens: int | None = None,
        think: bool | None = None,
        private_calendars: bool | None = None,
    ) -> Settings:
        """Giving a budget ends Automatic. Going back to that gives programs the default budget again."""
        old = await self.settings()
        given = {"name": name, "persona": persona, "budget": budget, "thorough": thorough}
        given |= {"deep": deep, "deep_opening": deep_opening, "deep_tokens": deep_tokens}
        given |= {"local_reply_tokens": local_reply_tokens, "hosted_reply_tokens": hosted_reply_tokens}
        given |= {"think": think, "private_calendars": private_calendars}
        if automatic or budget is not None:
            given |= {"automatic": automatic, "budget": DEFAULT_BUDGET if automatic else budget}
        new = checked_settings(replace(old, **{k: v for k, v in given.items() if v is not None}))
        await self.store.settings.save(old, new)
        if automatic or budget or local_reply_tokens:
            self.models.forget_windows()
        if new.thorough:
            self._reranking.wanted.set()
        return new

    async def recall(
        self,
        person: Person,
        text: str,
        *,
        budget: int | None = None,
        at: datetime | None = None,
        thorough: bool = False,
    ) -> Receipt:
        """The receipt that a message would get. Nothing is stored. `thorough` turns that setting on."""
        settings = await self.settings()
        request = ContextRequest(
            person,
            checked_text(text),
            checked_time(at or self.clock.now()),
            replace(settings, thorough=True) if thorough else settings,
            settings.budget if budget is None else checked_budget(budget),
        )
        return (await self.composer.compose(request)).receipt

    async def digest(self, person: Person, text: str, budget: int) -> Digest:
        """What bears on a message, for another assistant to read. Nothing is stored."""
        text, budget = checked_text(text), checked_budget(budget)
        request = ContextRequest(person, text, self.clock.now(), await self.settings(), budget)
        return await compose_digest(self.composer.gatherer, request)

    async def settle(self) -> None:
        """Finish the background work that needs no language model."""
        await self.worker.drain()

    async def tick(self) -> None:
        """Do all the upkeep that is due, unless another server is doing it."""
        if (erasures := await self.store.eraser.count()) != self._erasures:
            self._erasures = erasures
            empty_caches()
        await self.worker.lend_a_hand()
        async with self.store.claim("tick") as ours:
            if ours:
                await self.ticker.run(Event(Trigger.CLOCK))

    async def back_up(self) -> None:
        """Make the day's backup, if it is due."""
        await self.store.backups.make_daily(self.clock.now())

    async def health(self, person: Person) -> Health:
        return Health(self.embedder.status, await self.store.jobs.backlog(person.id))

    async def retry_parked(self, person: Person) -> None:
        await self.store.jobs.unpark(person.id)
        self.worker.wake()
        self.refining.wake()
        self.courier.wake()

    @asynccontextmanager
    async def awake(self) -> AsyncGenerator[None]:
        """Do background work for as long as the block lasts, as a server does."""
        loops = (
            self.worker.run(),
            self.refining.run(),
            self.courier.run(),
            self.imports.run(),
            self.imports.backlog.worker.run(),
            self.reindexing.worker.run(),
            self.embedder.keep_ready(self._wake_indexing),
            self._prepare_reranker(),
            self._warm_index(),
            self._key_erased_ids(),
        )
        tasks = [asyncio.create_task(work) for work in (*loops, self.senses.poller.run())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _warm_index(self) -> None:
        with suppress(StoreError):  # The first search will meet the same failure, and report it.
            await self.store.index.warm(OWNER, self.embedder.name)

    async def _key_erased_ids(self) -> None:
        with suppress(StoreError):  # The next erasure or start does it.
            await self.store.keys.key_erased_ids()

    async def _prepare_reranker(self) -> None:
        with suppress(StoreError):  # The first thorough search asks for the model too.
            if (await self.settings()).thorough:
                self._reranking.wanted.set()
        await self._reranking.load_when_wanted()

    def _local_embedder(self) -> Embedder:
        return self.embedder.on_this_machine()

    def _wake_indexing(self) -> None:
        self.worker.wake()
        self.reindexing.worker.wake()
