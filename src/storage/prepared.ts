import type { Compilable, CompiledQuery, DialectAdapter, QueryResult } from 'kysely';
import type { Sql } from './schema.ts';

type Scalars<Values> = { readonly [Name in keyof Values]: string | number | null };

export type Prepared<Values, Row> = (db: Sql, values: Values) => Promise<QueryResult<Row>>;

/**
 * For a query that most interactions run: building it costs more than running it, so it is built once for each engine.
 * `build` is given symbols in place of the values. It passes them on to the query, and never looks at them.
 */
export function prepared<Values extends Scalars<Values>, Row>(
  build: (db: Sql, values: Values) => Compilable<Row>,
): Prepared<Values, Row> {
  const byEngine = new WeakMap<DialectAdapter, Map<string, CompiledQuery<Row>>>();

  function compiledFor(db: Sql, values: Values): CompiledQuery<Row> {
    const { adapter } = db.getExecutor();
    const names = Object.keys(values);
    const shape = names.join();
    const byShape = byEngine.get(adapter) ?? new Map<string, CompiledQuery<Row>>();
    const known = byShape.get(shape);
    if (known) return known;
    const symbols = Object.fromEntries(names.map((name) => [name, Symbol(name)]));
    const compiled = build(db, { ...values, ...symbols }).compile();
    byEngine.set(adapter, byShape.set(shape, compiled));
    return compiled;
  }

  return (db, values) => {
    const compiled = compiledFor(db, values);
    const byName: Readonly<Record<string, unknown>> = values;
    const parameters = compiled.parameters.map((each) =>
      typeof each === 'symbol' ? byName[each.description ?? ''] : each,
    );
    return db.executeQuery({ ...compiled, parameters });
  };
}
