// The Memory, Self and Log pages, put together.

import { startBrowsing } from "./browsing.js";
import { startErasing } from "./erasing.js";
import { startLiveContent } from "./live.js";
import { startRegions } from "./regions.js";
import { reportFailedRequests } from "./requests.js";
import { startRewording } from "./rewording.js";
import { startStream } from "./stream.js";

reportFailedRequests();
startRegions();
startLiveContent();
startBrowsing();
startRewording();
startErasing();
startStream();
