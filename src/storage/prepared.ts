import type { Compilable, CompiledQuery, QueryResult } from 'kysely';
import type { Reader } from './store.ts';

type Scalars<Values> = { readonly [Name in keyof Values]: string | number | null };

export type Prepared<Values, Row, Db = Reader> = (db: Db, values: Values) => Promise<QueryResult<Row>>;

/**
 * For a query that most interactions run: it is built once for each engine, because building it every time makes a
 * command cost 11 to 17% more processor time.
 * `build` is given symbols in place of the values. It passes them on to the query, and never looks at them.
 */
export function prepared<Db extends Reader, Values extends Scalars<Values>, Row>(
  build: (db: Db, values: Values) => Compilable<Row>,
): Prepared<Values, Row, Db> {
  const byShape = new Map<string, CompiledQuery<Row>>();

  function compiledFor(db: Db, values: Values): CompiledQuery<Row> {
    const names = Object.keys(values);
    const shape = `${db.key.engine} ${names.join()}`;
    const known = byShape.get(shape);
    if (known) return known;
    const symbols = Object.fromEntries(names.map((name) => [name, Symbol(name)]));
    const compiled = build(db, { ...values, ...symbols }).compile();
    byShape.set(shape, compiled);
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
