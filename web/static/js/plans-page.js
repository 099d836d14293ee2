// The Plans page, put together.

import { startLiveContent } from "./live.js";
import { startPlanning } from "./planning.js";
import { startRegions } from "./regions.js";
import { reportFailedRequests } from "./requests.js";
import { startStream } from "./stream.js";

reportFailedRequests();
startRegions();
startLiveContent();
startPlanning();
startStream();
