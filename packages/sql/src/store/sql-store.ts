import type { Store } from '@ace/core';
import { findRuns, indexRuns } from '../search/run-index.ts';
import { writeCommit } from './commit.ts';
import { peekNumber, takeNumbers } from './counters.ts';
import type { Database } from './database.ts';
import { dropRuns, expireRuns } from './delete-runs.ts';
import { listDocuments, readDocument, writeDocuments } from './documents.ts';
import { encodeKey, encodeStoreKey } from './encoding.ts';
import { dropBlocks } from './erase-blocks.ts';
import { countingPieces } from './pieces.ts';
import { readHistory, readPlaybook } from './read-playbook.ts';
import { countRuns, listPendingRuns, listRuns, readRun } from './read-runs.ts';
import { deleteScope, listNames, listScopes, listVersions } from './scopes.ts';
import { readVectors, writeVectors } from './vectors.ts';
import { readVotes } from './votes.ts';
import { writeRuns } from './write-runs.ts';

const databases = new WeakMap<Store, Database>();

export const databaseOf = (store: Store): Database | undefined => databases.get(store);

/** The store on any engine. Names and store keys are encoded here, so the functions below it take them encoded. */
export function sqlStore(database: Database): Store {
  const store: Store = {
    version: 1,
    location: database.location,

    readPlaybook: (key, since) => database.read((queries) => readPlaybook(queries, encodeStoreKey(key), since)),
    commit: (key, commit) =>
      database.write((queries) =>
        countingPieces(queries, encodeKey(key.name), (pieces) =>
          writeCommit(queries, encodeStoreKey(key), commit, pieces),
        ),
      ),
    readHistory: (key, query) => database.read((queries) => readHistory(queries, encodeStoreKey(key), query)),
    readVotes: (key, query) => database.read((queries) => readVotes(queries, encodeStoreKey(key), query)),
    reserveNumbers: (name, count) =>
      count === 0
        ? database.read((queries) => peekNumber(queries, encodeKey(name)))
        : database.write((queries) => takeNumbers(queries, encodeKey(name), count)),

    readVectors: (key, embedderId, bulletIds) =>
      database.read((queries) =>
        readVectors(queries, { ...encodeStoreKey(key), embedder_id: encodeKey(embedderId) }, bulletIds),
      ),
    writeVectors: (key, embedderId, records) =>
      database.write((queries) =>
        writeVectors(queries, { ...encodeStoreKey(key), embedder_id: encodeKey(embedderId) }, records),
      ),

    readRun: (key, idOrAlias) => database.read((queries) => readRun(queries, encodeStoreKey(key), idOrAlias)),
    writeRun: (name, run, documents) =>
      database.write((queries) =>
        countingPieces(
          queries,
          encodeKey(name),
          async (pieces) =>
            (await writeRuns(queries, encodeKey(name), [run], pieces)) &&
            writeDocuments(queries, encodeKey(name), documents),
        ),
      ),
    listRuns: (name, query) => database.read((queries) => listRuns(queries, encodeKey(name), query)),
    countRuns: (name, filter) => database.read((queries) => countRuns(queries, encodeKey(name), filter)),
    listPendingRuns: (name, query) => database.read((queries) => listPendingRuns(queries, encodeKey(name), query)),
    indexRuns: (name, termsOf) => indexRuns(database, encodeKey(name), termsOf),
    findRuns: (name, query) => findRuns(database, encodeKey(name), query),
    expireRuns: (name, updatedBefore) => expireRuns(database, encodeKey(name), Date.parse(updatedBefore)),

    readDocument: (key, kind, id) => database.read((queries) => readDocument(queries, encodeStoreKey(key), kind, id)),
    writeDocuments: (name, documents) =>
      database.write((queries) => writeDocuments(queries, encodeKey(name), documents)),
    listDocuments: (name, query) => database.read((queries) => listDocuments(queries, encodeKey(name), query)),

    listScopes: (name) => database.read((queries) => listScopes(queries, encodeKey(name))),
    listVersions: (name) => database.read((queries) => listVersions(queries, encodeKey(name))),
    listNames: () => database.read(listNames),
    deleteScope: (key) => deleteScope(database, encodeStoreKey(key)),

    dropBlocks: (key, bulletIds) => dropBlocks(database, encodeStoreKey(key), new Set(bulletIds)),
    dropRuns: (key, runIds) => dropRuns(database, encodeStoreKey(key), runIds),
    async scrub() {
      await database.termIndex.purge?.(database);
      await database.scrub?.();
    },
    close: () => database.close(),
  };
  databases.set(store, database);
  return store;
}
