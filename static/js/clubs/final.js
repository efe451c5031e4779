// The final is planned in this device's time zone.

import { input } from "../dom.js";
import "../language_change.js";

input("#id_tz").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
