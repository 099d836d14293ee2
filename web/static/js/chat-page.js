// The chat page, put together.

import { startComposer } from "./composer.js";
import { startCopying } from "./copy.js";
import { startEditing } from "./editor.js";
import { startLiveContent } from "./live.js";
import { startNavigation } from "./navigation.js";
import { startPicker } from "./picker.js";
import { startRegions } from "./regions.js";
import { reportFailedRequests } from "./requests.js";
import { startSheets } from "./sheets.js";
import { startStream } from "./stream.js";
import { apply, list, startTranscript } from "./transcript.js";
import { startWelcome } from "./welcome.js";

reportFailedRequests();
startRegions();
startLiveContent();
startTranscript();
startNavigation();
startComposer();
startEditing();
startCopying();
startPicker();
startSheets();
startWelcome();
startStream({ since: Number(list.dataset.revision), onChanges: apply });
