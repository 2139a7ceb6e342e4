// The engine process: loads models once, then marks one text after another.
import { answer, connectToParent } from '../protocol/child';
import { LOAD_MODELS, MARK_TEXT } from '../protocol/engine';
import { markText, type Team } from './marker';
import { assembleTeam } from './team';

const parent = connectToParent();
let team: Team = {};

answer(parent, LOAD_MODELS, async (choice) => {
  const assembled = await assembleTeam(choice);
  team = assembled.team;
  return assembled.info;
});
answer(parent, MARK_TEXT, (request) => markText(team, request));
parent.listen();
