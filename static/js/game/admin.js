import { setUpFloor } from "../floor/admin.js";
import { setUpPhones } from "../phones/admin.js";
import { setUpTvDialog } from "../tv/dialog.js";
import { setUpChecklist } from "./admin/checklist.js";
import { setUpCommands } from "./admin/commands.js";
import { setUpControls } from "./admin/controls.js";
import { setUpDeals } from "./admin/deals.js";
import { setUpEndTime } from "./admin/end_time.js";
import { setUpEnding } from "./admin/ending.js";
import { setUpForms } from "./admin/forms.js";
import { setUpHandForHand } from "./admin/hand_for_hand.js";
import { setUpLog } from "./admin/log.js";
import { setUpNaming } from "./admin/naming.js";
import { setUpOutlook } from "./admin/outlook.js";
import { setUpPreview } from "./admin/preview.js";
import { may } from "./admin/rights.js";
import { setUpSettings } from "./admin/settings.js";
import { startScreen } from "./screen.js";

startScreen();
setUpCommands();
setUpControls();
setUpFloor();
setUpChecklist();
setUpForms();
setUpHandForHand();
setUpLog();
setUpOutlook();
setUpPhones();
setUpTvDialog();
if (may("finish")) setUpEnding();
if (may("deal")) setUpDeals();
if (may("manage")) {
  setUpEndTime();
  setUpNaming();
  setUpPreview();
  setUpSettings();
}
