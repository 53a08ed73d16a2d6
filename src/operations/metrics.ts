// The figures that /metrics reports. This file is loaded only when HEALTH_PORT is set.

import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Observer } from '../core/discord/router.ts';

/** The last bound is Discord's own limit for an answer. */
const LATENCY_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3];

interface Readings {
  readonly connected: boolean;
  /** Undefined when the database does not answer. */
  readonly openGames: number | undefined;
}

export class Metrics {
  readonly #registry = new Registry();
  readonly contentType: string = this.#registry.contentType;
  readonly #interactions = new Counter({
    name: 'besace_interactions_total',
    help: 'Interactions handled, by command and outcome.',
    labelNames: ['command', 'outcome'],
    registers: [this.#registry],
  });
  readonly #latency = new Histogram({
    name: 'besace_interaction_duration_seconds',
    help: 'Time from receiving an interaction to having answered it.',
    labelNames: ['command'],
    buckets: LATENCY_BUCKETS,
    registers: [this.#registry],
  });
  readonly #openGames = new Gauge({
    name: 'besace_open_games',
    help: 'Challenges and games under way, in the whole database.',
    registers: [this.#registry],
  });
  readonly #connected = new Gauge({
    name: 'besace_gateway_connected',
    help: '1 while the shards of this process are connected.',
    registers: [this.#registry],
  });

  constructor() {
    // Memory, processor time and event-loop delay.
    collectDefaultMetrics({ register: this.#registry });
  }

  readonly observe: Observer = (command, outcome, milliseconds) => {
    this.#interactions.inc({ command, outcome });
    this.#latency.observe({ command }, milliseconds / 1000);
  };

  /** In Prometheus's text format. */
  report({ connected, openGames }: Readings): Promise<string> {
    this.#connected.set(Number(connected));
    if (openGames === undefined) this.#openGames.remove();
    else this.#openGames.set(openGames);
    return this.#registry.metrics();
  }
}
