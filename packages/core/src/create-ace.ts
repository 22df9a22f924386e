import type { Ace } from './ace.ts';
import type { Playbook } from './ace-playbook.ts';
import { rollBackOnDrop } from './editing/auto-rollback.ts';
import { storeHolding } from './editing/import-playbook.ts';
import { playbookApi } from './editing/playbook-api.ts';
import { PlaybookWriter } from './editing/playbook-writer.ts';
import { takeBack } from './editing/take-back.ts';
import { Events } from './events.ts';
import { FailureGroups } from './failures/groups.ts';
import { flushApi } from './flush.ts';
import { admit } from './forgetting/admit.ts';
import { eraseSubject, type ForgetParts, forget, forgetCalled } from './forgetting/forget.ts';
import { Retention } from './forgetting/retention.ts';
import type { Survey } from './inspect/survey/types.ts';
import type { Internals } from './internals.ts';
import { assess } from './learning/assess.ts';
import { Background } from './learning/background.ts';
import { commitBatch } from './learning/commit-batch.ts';
import { FeedbackApi } from './learning/feedback-api.ts';
import { Learner } from './learning/learner.ts';
import { Pass, successSampler } from './learning/pass.ts';
import { Reflector } from './learning/reflector.ts';
import { runsApi } from './learning/runs-api.ts';
import { Turns } from './learning/turns.ts';
import { Waves } from './learning/waves.ts';
import { work } from './learning/worker.ts';
import { Lifecycle } from './lifecycle.ts';
import type { Model } from './model.ts';
import type { AceOptions } from './options.ts';
import type { Draft } from './playbook/draft.ts';
import { scopeOrRoot } from './playbook/scope.ts';
import type { Scope } from './playbook/types.ts';
import { PolicyKeeper, type PolicyReport } from './policy/keeper.ts';
import { Inbox } from './recording/inbox.ts';
import { LogSinks } from './recording/log-sink.ts';
import { Scorer } from './recording/metric.ts';
import { nowhere } from './recording/open-run.ts';
import { OpenRuns } from './recording/open-runs.ts';
import { takeOverLearning } from './recording/process/hot-reload.ts';
import { unrecorded } from './recording/process/layers.ts';
import { warnOfNoStore } from './recording/process/no-store.ts';
import { Peers } from './recording/process/peers.ts';
import type { Peer } from './recording/process/shared.ts';
import { Recorder } from './recording/recorder.ts';
import { RunLog } from './recording/run-log.ts';
import { OwnLessons } from './review/own-lessons.ts';
import { Proposals } from './review/proposals.ts';
import { Review } from './review/review.ts';
import { type RunsVoice, voiceOf } from './review/voices.ts';
import { ModelWatch } from './roles/model-watch.ts';
import { OutputRooms } from './roles/output-room.ts';
import { type Account, Roles } from './roles/roles.ts';
import { withSignal } from './runs/record.ts';
import type { Redact, RunRecord } from './runs/types.ts';
import { redactorFor } from './safety/redactor.ts';
import { contextEmbedderOf, Embeddings } from './search/embeddings.ts';
import { Retrieval } from './search/retrieval.ts';
import { identify } from './serving/identify.ts';
import { serverFor } from './serving/serve.ts';
import { parseOptions, type Settings } from './settings.ts';
import { BlockBill } from './stats/block-bill.ts';
import { readStats } from './stats/read-stats.ts';
import { scoreDocuments } from './stats/scores.ts';
import { Spending } from './stats/spending.ts';
import { guarded, storeFailure } from './store/access.ts';
import { Documents } from './store/documents.ts';
import { memoryStore } from './store/memory-store.ts';
import { Notices } from './store/notices.ts';
import { coldDeadlineOf, PlaybookCache } from './store/playbook-cache.ts';
import { Playbooks } from './store/playbooks.ts';
import { Runs } from './store/runs.ts';
import type { Store } from './store/store.ts';
import { Tenancy } from './store/tenancy.ts';
import { Tombstones } from './store/tombstones.ts';
import type { Teacher } from './store/traces.ts';
import { withTimeout } from './timers.ts';
import type { Copy, Original, RoleControl } from './training/copy.ts';
import { agentAnswerer } from './trials/agent.ts';
import { Examiner } from './trials/examiner.ts';
import { KnownRuns } from './trials/known-runs.ts';
import { replayer } from './trials/replay.ts';

/**
 * Keeps one named playbook, and learns into it.
 *
 * @example
 * const ace = createAce({ name: 'support', model: aiSdkModel(teacher), store: sqliteStore('ace.db') });
 */
export function createAce(options: AceOptions): Ace {
  const settings = parseOptions(options);
  const store =
    settings.store ?? (settings.playbook === undefined ? memoryStore() : storeHolding(settings.playbook, settings));
  const warn = (): void => void (settings.store || warnOfNoStore(settings.name));
  const { ace, peers, background } = wire(store, settings, {}, warn);
  if (settings.learning === 'background') takeOverLearning(settings.name, store, background);
  peers.announce();
  return ace;
}

/**
 * Makes the parts from the bottom up. Training has it make them again, for each copy of the playbook. What an app that
 * only serves requests does not need loads on first use.
 */
function wire(
  given: Store,
  settings: Settings,
  control: RoleControl = {},
  onWorthKeeping = (): void => undefined,
): Copy & { peers: Peers; peer: Peer; background: Background } {
  const { name, embedder, onModelCall } = settings;
  const events = new Events();
  const lifecycle = new Lifecycle(settings.learning === 'off');
  for (const event of ['revision', 'proposal'] as const) events.on(event, onWorthKeeping);
  const { model, generator = model, reflector: reflecting = model, curator = model, judge = model } = settings;
  const watch = new ModelWatch();
  const own = (given: Model | undefined): Model | undefined => given && watch.watched(unrecorded(given));
  const { rooms = new OutputRooms() } = control;
  const roles = new Roles({
    ...settings,
    ...control,
    rooms,
    models: {
      generator: own(generator),
      reflector: own(reflecting),
      curator: own(curator),
      judge: own(judge),
      trial: own(generator ?? reflecting),
    },
    afterCall: (call) => onModelCall && events.callSafely('`onModelCall`', () => onModelCall(call)),
  });

  const store = guarded(given);
  const playbooks = new Playbooks(store, name);
  const runs = new Runs(store, name);
  const documents = new Documents(store, name);
  const notices = new Notices(documents);
  const tombstones = new Tombstones(documents);
  const policy = new PolicyKeeper({ documents, playbooks, runs, events, settings });
  const readPolicy = (): Promise<PolicyReport> => policy.read();
  // For what is drawn from a stored run, which has met the policy's function even if this process lacks it.
  const redactDerived = redactorFor(name, settings, (error) => events.report(error));
  const redact: Redact = (text, from) => {
    if (policy.textRefusal) throw policy.textRefusal;
    return redactDerived(text, from);
  };
  const tenancy = new Tenancy(documents, runs);
  const proposals = new Proposals(documents);
  const ownLessons = new OwnLessons(proposals);
  const voiceIn = (scope: Scope, teachers: Teacher[]): Promise<RunsVoice> =>
    voiceOf({ runs, tenancy, redact: redactDerived, settings }, scope, teachers);
  const cache = new PlaybookCache({ playbooks, events, settings });

  const embeddings = embedder && new Embeddings({ playbooks, events, settings }, embedder);
  const contextEmbeddings = embedder && new Embeddings({ playbooks, events, settings }, contextEmbedderOf(embedder));
  const prompts = roles.set;
  const retrieval = new Retrieval({ embeddings, contextEmbeddings, prompts, events, settings });
  const spending = new Spending({ documents, runs, events, settings });
  const bill = new BlockBill(documents);

  const reviewOf = (draft: Draft): Review =>
    new Review({ proposals, documents, playbooks, embeddings, events, settings }, draft);
  const writer = new PlaybookWriter({ cache, playbooks, documents, embeddings, reviewOf, policy, events, settings });

  const report = (error: unknown): unknown => events.report(error);
  const openRuns = new OpenRuns({
    read: (scope, id, isVital) =>
      withTimeout(
        () => runs.read(scope, id),
        isVital || cache.isCold ? coldDeadlineOf(settings.deadlineMs) : settings.deadlineMs,
      ).catch((cause) => Promise.reject(storeFailure(cause))),
    report,
  });
  const erase = (scope: Scope, runId: string): Promise<unknown> => eraseSubject(forgetting, { scope, runId });
  const log: RunLog = new RunLog({
    ...{ runs, notices, documents, tenancy, policy, events, settings },
    idOf: (scope, alias) => openRuns.named(scope, alias)?.id ?? alias,
    onNews(run) {
      if (run.learning.status === 'pending') onWorthKeeping();
      background.notice(run);
    },
    erase,
  });
  const peer: Peer = {
    has: async (scope, runId) => lifecycle.isWritable && (await log.read(scope, runId)) !== undefined,
    async relay(...relayed) {
      await policy.recent();
      return inbox.takeRelayed(...relayed);
    },
    forget: (scope, runId, visited) => forget(forgetting, { scope, runId }, visited),
    forgetCalled: (subject, visited) => forgetCalled(forgetting, subject, visited),
  };
  const onOwnStore = (other: string): Peer =>
    wire(given, { ...settings, name: other, learning: 'external', givenPolicy: {} }).peer;
  const peers = new Peers(name, peer, onOwnStore);
  const inbox: Inbox = new Inbox({ log, documents, tenancy, peers, events, redact, settings });
  const failures = new FailureGroups({ runs, documents, settings });
  const forgetting: ForgetParts = {
    failures,
    ...{ writer, cache, playbooks, runs, documents, proposals, notices, tombstones, tenancy, events, settings },
    saveBuffered: () => bill.save().then(() => log.saveAll()),
    forgetInCallee: (callee, subject, visited) => onOwnStore(callee).forgetCalled(subject, visited),
    forgetChild: async (child, visited) => (await peers.holding(child))?.forget(child.scope, child.runId, visited),
  };
  const retention = new Retention({
    ...{ runs, documents, notices, cache, events, settings },
    takeEarlyFeedback: (scope, alias) => log.takeEarlyFeedback(scope, alias),
  });

  const rolesFor = (scope: Scope): Roles => roles.chargedTo(spending.accountOf(scope));
  const onCredit = (scope: Scope): Account => spending.creditOf(scope);
  const trialRolesFor = (scope: Scope): Roles => roles.chargedTo(onCredit(scope));
  const reflector = new Reflector({ cache, retrieval, tenancy, prompts, rolesFor, trialRolesFor, settings });
  function examinerOn(accountOf: (scope: Scope) => Account, signal?: AbortSignal): Examiner {
    const rolesFor = (scope: Scope): Roles => roles.chargedTo(accountOf(scope), signal);
    const replay = replayer(rolesFor, settings);
    const own =
      settings.trialAgent &&
      agentAnswerer({ ace: () => ace, accountOf, redact, settings, signal }, settings.trialAgent);
    const agent = control.answerer?.(replay) ?? own;
    return new Examiner({ answer: agent ?? replay, isReplay: !agent, rolesFor, prompts, events, settings });
  }
  // A training copy holds only its own examples, all of which count.
  const depth = control.answerer && Number.POSITIVE_INFINITY;
  const knownRuns = (scope: Scope, inHand?: RunRecord[]): KnownRuns =>
    new KnownRuns({ runs, embeddings, depth, events, settings }, scope, inHand);
  const examinerUntil = (signal?: AbortSignal): Examiner => examinerOn((scope) => spending.accountOf(scope), signal);
  const trying = { examiner: examinerUntil(), knownRuns, cache, retrieval, proposals, writer, rolesFor, settings };
  const onDemand = { ...trying, examinerUntil, lifecycle, events };
  const reviewing = { proposals, ownLessons, voiceOf: voiceIn };
  const curating = {
    ...reviewing,
    ...trying,
    ...{ failures, runs, reflector, prompts, events },
    examiner: examinerOn(onCredit),
    admit: () => spending.admit(),
    keepsContexts: !!control.answerer,
  };
  const sampleSuccess = control.sampleSuccess ?? successSampler(settings);
  const relearn = (scope: Scope, runId: string): Promise<unknown> =>
    log.bringNews(scope, runId, (run) => (run.version > 0 ? withSignal(run) : run));
  const newPass = (): Pass =>
    new Pass({
      ...{ runs, failures, reflector, knownRuns, sampleSuccess, events, settings },
      assess: (run) => assess({ rolesFor, redact: redactDerived, events, settings }, run),
      answeredAt: (role) => watch.answeredAt(role),
      commitBatch: (...batch) => commitBatch(curating, ...batch),
      relay: (run) => inbox.relay(run),
      takeBack: (run, next) => takeBack({ writer, playbooks, documents, runs, relearn, settings }, run, next),
      scoreDocuments: (run) => scoreDocuments(documents, settings, run),
      rollBackOnDrop: (scope) => rollBackOnDrop({ writer, playbooks, documents, events, settings }, scope),
    });
  const waves = new Waves(watch, settings);
  const learner = new Learner({ runs, log, retention, spending, waves, newPass, policy, settings });
  const turns = new Turns({ events, lifecycle, settings });
  const background = new Background({ runs, turns, learner, waves, saveBill: () => bill.save(), events, settings });

  const scorer = new Scorer({ redact, events, settings });
  const sinks = new LogSinks({
    ...{ log, runs, scorer, policy, events, redact, settings },
    remember: (run, alias) => openRuns.remember(run, alias),
    finishAfterResponse: (written) => background.finishAfterResponse(written),
  });
  const recorder = new Recorder({
    ...{ name, placement: settings.placement, runs: openRuns, report },
    isSelecting: !!settings.select,
    bill: (use) => lifecycle.isWritable && bill.note(use),
    identify: (caller) => identify(caller, settings.deadlineMs),
    serverFor(scope) {
      const known = policy.noteServing(cache.isCold);
      const serve = serverFor({ cache, retrieval, notices, ownLessons, lifecycle, events, settings }, scope);
      return known ? (...request) => known.then(() => serve(...request)) : serve;
    },
    sinkFor: (run, start) => (lifecycle.isWritable ? sinks.sinkFor(run, start) : nowhere),
  });

  const feedback = new FeedbackApi({
    ...{ inbox, tenancy, background, lifecycle, policy, events, redact, settings },
    isScoped: (id) => openRuns.isScoped(id),
  });
  const citedRun = async (scope: Scope, id: string): Promise<Teacher> => (await log.read(scope, id)) ?? { id };

  const copyOn: Original['copyOn'] = (store, settings, control) => wire(store, settings, { ...control, rooms });
  const original = { cache, writer, playbooks, lifecycle, policy, events, settings, copyOn };
  let surveyed: Promise<Survey> | undefined;
  function survey(): Promise<Survey> {
    surveyed ??= import('./inspect/survey/survey.ts').then(({ createSurvey }) =>
      createSurvey({
        ...{ store, name, runs, documents, proposals, readPolicy },
        cache: new PlaybookCache({ playbooks, events, settings }),
      }),
    );
    return surveyed;
  }
  const internals: Internals = {
    beginCall: (options) => recorder.beginCall(options),
    train: async (options) => (await import('./training/train.ts')).train(original, options),
    evaluate: async (options) => (await import('./training/evaluate.ts')).evaluate(original, options),
    runWorker: (options) => work({ runs, turns, learner, waves, lifecycle, events, settings }, options),
    feedbackAs: (userId) => feedback.givenBy(userId),
    inspected: () => ({
      ...{ cache, documents, playbooks, proposals, runs, policy, settings, survey },
      estimateTry: async (...given) => (await import('./trials/try-change.ts')).estimateTry(onDemand, ...given),
    }),
  };

  const editing = {
    ...reviewing,
    ...{ cache, writer, retrieval, playbooks, documents, lifecycle, policy, redact, citedRun, settings },
    ...{ tombstones, survey },
    tryChange: async (scope: Scope, ...given: Parameters<Playbook['try']>) =>
      (await import('./trials/try-change.ts')).tryChange(onDemand, scope, ...given),
    consolidate: async (scope: Scope) => (await import('./trials/consolidate.ts')).consolidate(trying, scope),
  };
  const importing = {
    ...{ store, runs, documents, cache, playbooks, proposals, log, tenancy, tombstones, erase, redact },
    ...{ scorer, rolesFor, learner, background, reflector, watch, sampleSuccess, lifecycle, policy, settings },
  };
  const ace: Ace = {
    name,
    ...runsApi({
      admit: (run, isDated) => admit({ tombstones, add: (each) => log.add(each), erase }, run, isDated),
      importRuns: async (...given) => (await import('./importing/import-runs.ts')).importRuns(importing, ...given),
      ...{ cache, playbooks, proposals, scorer, log, runs, documents, inbox, learner, background },
      ...{ lifecycle, policy, redact, settings },
    }),
    ...feedback.givenBy(undefined),
    ...flushApi({ feedback, log, bill, scorer, learner, waves, background, lifecycle, policy, settings }),
    startRun: (options) => recorder.startRun(options),
    async stats(query) {
      await bill.save();
      return readStats({ cache, playbooks, runs, documents, readPolicy }, query);
    },
    async forget(subject) {
      lifecycle.assertWritable();
      return forget(forgetting, subject);
    },
    on: (event, listener) => events.on(event, listener),
    reportError: (error) => void events.report(error),
    playbook: (scope) => playbookApi(editing, scopeOrRoot(scope)),
    exportAll: async () => (await import('./editing/sync.ts')).exportAll(editing),
    sync: async (file, options) => (await import('./editing/sync.ts')).sync(editing, file, options),
    '~internal': internals,
  };
  return { ...trying, ace, peers, peer, background, playbooks, runs, roles, reflector, learner, redact };
}
