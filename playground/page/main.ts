import type { Update } from '../site/protocol.ts';
import { startComposer } from './composer.ts';
import { drawFrame } from './frame.ts';
import { removePost, showHistory, showPost } from './log.ts';
import { clearNotice } from './notice.ts';
import { follow } from './server.ts';
import { session } from './session.ts';
import { refreshTimes } from './time.ts';

function onUpdate(update: Update): void {
  if (update.kind === 'post') showPost(update.post);
  else if (update.kind === 'removal') removePost(update.id);
  else {
    // Messages name commands, which may be registered after the page opens.
    const commandsChanged = update.pageState.commands.length !== session.pageState.commands.length;
    const timePassed = update.pageState.aheadMs !== session.pageState.aheadMs;
    const isBack = update.pageState.online && !session.pageState.online;
    if (update.history || commandsChanged || isBack) clearNotice();
    session.pageState = update.pageState;
    drawFrame(connect);
    if (update.history || commandsChanged || timePassed) showHistory(update.history);
  }
}

function connect(): void {
  follow(onUpdate);
}

startComposer();
connect();
setInterval(refreshTimes, 1000);
