// The desk at the door. Its lists' sheets, its seats and its log are those of the admin's screen.

import { setUpFloor } from "../floor/admin.js";
import { freshAccounts } from "../floor/admin/staff_details.js";
import { setUpCommands } from "../game/admin/commands.js";
import { setUpControls } from "../game/admin/controls.js";
import { setUpForms } from "../game/admin/forms.js";
import { setUpHandForHand } from "../game/admin/hand_for_hand.js";
import { setUpLog } from "../game/admin/log.js";
import { startScreen } from "../game/screen.js";
import { setUpCards } from "../phones/staff/cards.js";
import { setUpFinder } from "./finder.js";
import { setUpJustNow } from "./just_now.js";
import { setUpLists } from "./lists.js";

startScreen();
setUpCommands();
setUpControls();
setUpFloor();
setUpForms();
setUpHandForHand();
setUpLog();
setUpCards();
freshAccounts();
setUpFinder();
setUpJustNow();
setUpLists();
