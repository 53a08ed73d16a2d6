import type { News } from '../site/wire.ts';
import { startComposer } from './composer.ts';
import { drawFrame } from './frame.ts';
import { removePost, showHistory, showPost } from './log.ts';
import { follow } from './server.ts';
import { session } from './session.ts';
import { refreshRelativeTimes } from './time.ts';

function onNews(news: News): void {
  if (news.kind === 'post') void showPost(news.post);
  else if (news.kind === 'removal') removePost(news.id);
  else {
    // Messages name commands, which may be registered after the page opens.
    const commandsChanged = news.scene.commands.length !== session.scene.commands.length;
    session.scene = news.scene;
    drawFrame(connect);
    if (news.history || commandsChanged) showHistory(news.history);
  }
}

function connect(): void {
  follow(onNews);
}

startComposer();
connect();
setInterval(refreshRelativeTimes, 1000);
