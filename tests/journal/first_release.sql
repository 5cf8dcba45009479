BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'daycast','m1_log','2027-01-02 13:23:20.108398+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'daycast','m2_goals','2027-01-02 13:23:20.135560+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'daycast','m3_imports','2027-01-02 13:23:20.162180+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'daycast','m4_notices','2027-01-02 13:23:20.192251+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'daycast','m5_actions','2027-01-02 13:23:20.222627+00:00');
CREATE TABLE "action_imports" (
   "id" INTEGER PRIMARY KEY,
   "events" INTEGER
);
CREATE TABLE "actions" (
   "id" INTEGER PRIMARY KEY NOT NULL,
   "location" TEXT NOT NULL,
   "device" TEXT NOT NULL,
   "device_id" TEXT NOT NULL,
   "status" TEXT NOT NULL
);
CREATE TABLE "activities" (
   "id" INTEGER PRIMARY KEY NOT NULL,
   "name" TEXT NOT NULL,
   "kind" TEXT NOT NULL,
   "kind_source" TEXT NOT NULL,
   "colour" TEXT NOT NULL,
   "archived" INTEGER NOT NULL
);
INSERT INTO "activities" VALUES(209473755,'break','break','default','#a3c96b',0);
INSERT INTO "activities" VALUES(255050413,'sleep','sleep','default','#5b6ee1',0);
INSERT INTO "activities" VALUES(755723215,'travel','travel','default','#6f9fa8',0);
INSERT INTO "activities" VALUES(962917176,'hobby','hobby','default','#e39a7c',0);
INSERT INTO "activities" VALUES(1182525035,'cooking','cooking','default','#d9763a',0);
INSERT INTO "activities" VALUES(1389308726,'commute','commute','default','#8a9bb0',0);
INSERT INTO "activities" VALUES(1397647489,'work','work','default','#3d9be9',0);
INSERT INTO "activities" VALUES(1902240136,'social','social','default','#ee6a5f',0);
INSERT INTO "activities" VALUES(1935017173,'chores','chores','default','#b8936a',0);
INSERT INTO "activities" VALUES(2096316498,'internet','internet','default','#6fb3d2',0);
INSERT INTO "activities" VALUES(2161739642,'grooming','grooming','default','#5fcde4',0);
INSERT INTO "activities" VALUES(2287229745,'errands','errands','default','#a8a052',0);
INSERT INTO "activities" VALUES(2391201715,'thé','break','name','#b1e070',0);
INSERT INTO "activities" VALUES(2666958493,'meal','meal','default','#f2a13b',0);
INSERT INTO "activities" VALUES(2783322460,'family','family','default','#ef7fa8',0);
INSERT INTO "activities" VALUES(2933576989,'exercise','exercise','default','#4cbb5e',0);
INSERT INTO "activities" VALUES(3018619397,'tv','tv','default','#9483e8',0);
INSERT INTO "activities" VALUES(3239771202,'reading','reading','default','#7dc4a0',0);
INSERT INTO "activities" VALUES(3646436641,'other','other','default','#9a9a9a',0);
INSERT INTO "activities" VALUES(3867121482,'study','study','default','#2fb5a3',0);
INSERT INTO "activities" VALUES(4111851834,'meeting','meeting','default','#b565d8',0);
INSERT INTO "activities" VALUES(4215665722,'shopping','shopping','default','#e0c341',0);
INSERT INTO "activities" VALUES(4280494898,'games','games','default','#d45fb4',0);
CREATE TABLE "entries" (
   "id" TEXT PRIMARY KEY,
   "activity" INTEGER NOT NULL,
   "start" INTEGER NOT NULL,
   "start_offset" INTEGER NOT NULL,
   "end" INTEGER,
   "end_offset" INTEGER,
   "note" TEXT NOT NULL,
   "source" TEXT NOT NULL,
   "changed" INTEGER NOT NULL,
   "start_earliest" INTEGER,
   "start_latest" INTEGER,
   "end_earliest" INTEGER,
   "end_latest" INTEGER,
   "confirmed" INTEGER
);
INSERT INTO "entries" VALUES('7fd49029cda79650',1397647489,1773216000,3600,1773219600,3600,'budget','typed',1773234000,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES('392470afc9173f34',1397647489,1773221400,3600,1773226800,3600,'budget','typed',1773234000,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES('8ff35ac3e03de413',2391201715,1773219600,3600,1773221400,3600,'','typed',1773234000,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES('99eda543cf574103',3239771202,1773230400,3600,NULL,NULL,'','timer',1773234000,NULL,NULL,NULL,NULL,1773234000);
CREATE TABLE "events" (
   "id" INTEGER PRIMARY KEY NOT NULL,
   "millis" INTEGER NOT NULL,
   "offset" INTEGER NOT NULL,
   "action" INTEGER NOT NULL,
   "nth" INTEGER NOT NULL,
   "import" INTEGER NOT NULL
);
CREATE TABLE "goals" (
   "id" TEXT PRIMARY KEY NOT NULL,
   "activity" INTEGER NOT NULL,
   "per" TEXT NOT NULL,
   "bound" TEXT NOT NULL,
   "minutes" INTEGER NOT NULL
);
INSERT INTO "goals" VALUES('1397647489 day at least',1397647489,'day','at least',120);
CREATE TABLE "import_fields" (
   "id" TEXT PRIMARY KEY,
   "field" TEXT NOT NULL
);
CREATE TABLE "memos" (
   "id" TEXT PRIMARY KEY,
   "content" BLOB
);
CREATE TABLE "names" (
   "id" TEXT PRIMARY KEY,
   "activity" INTEGER NOT NULL
);
INSERT INTO "names" VALUES('sleep',255050413);
INSERT INTO "names" VALUES('grooming',2161739642);
INSERT INTO "names" VALUES('meal',2666958493);
INSERT INTO "names" VALUES('cooking',1182525035);
INSERT INTO "names" VALUES('commute',1389308726);
INSERT INTO "names" VALUES('travel',755723215);
INSERT INTO "names" VALUES('work',1397647489);
INSERT INTO "names" VALUES('meeting',4111851834);
INSERT INTO "names" VALUES('study',3867121482);
INSERT INTO "names" VALUES('break',209473755);
INSERT INTO "names" VALUES('exercise',2933576989);
INSERT INTO "names" VALUES('chores',1935017173);
INSERT INTO "names" VALUES('shopping',4215665722);
INSERT INTO "names" VALUES('errands',2287229745);
INSERT INTO "names" VALUES('family',2783322460);
INSERT INTO "names" VALUES('social',1902240136);
INSERT INTO "names" VALUES('tv',3018619397);
INSERT INTO "names" VALUES('internet',2096316498);
INSERT INTO "names" VALUES('games',4280494898);
INSERT INTO "names" VALUES('reading',3239771202);
INSERT INTO "names" VALUES('hobby',962917176);
INSERT INTO "names" VALUES('other',3646436641);
INSERT INTO "names" VALUES('tea',2391201715);
INSERT INTO "names" VALUES('thé',2391201715);
CREATE TABLE "notices" (
   "id" INTEGER PRIMARY KEY,
   "key" TEXT NOT NULL,
   "matters_until" INTEGER,
   "content" BLOB
);
CREATE TABLE "occurrences" (
   "task" INTEGER NOT NULL,
   "start" INTEGER NOT NULL,
   "start_offset" INTEGER NOT NULL,
   "end" INTEGER NOT NULL,
   "end_offset" INTEGER NOT NULL,
   "import" INTEGER NOT NULL
);
CREATE TABLE "revision" (
   "number" INTEGER
);
INSERT INTO "revision" VALUES(12);
CREATE TABLE "steps" (
   "id" INTEGER PRIMARY KEY NOT NULL,
   "label" TEXT NOT NULL,
   "undone" INTEGER NOT NULL,
   "rows" BLOB NOT NULL
);
INSERT INTO "steps" VALUES(1,'Logged work 09:00–12:00 (3h)',0,X'81A7656E747269657381B037666434393032396364613739363530C0');
INSERT INTO "steps" VALUES(2,'Logged tea 10:00–10:30 (30m)',0,X'83AA6163746976697469657381CE8E86D7B3C0A56E616D657381A3746561C0A7656E747269657383B0376664343930323963646137393635309EB037666434393032396364613739363530CE534E6881CE69B12100CD0E10CE69B14B30CD0E10A6627564676574A57479706564CE69B16750C0C0C0C0C0B033393234373061666339313733663334C0B038666633356163336530336465343133C0');
INSERT INTO "steps" VALUES(3,'Logged tv 13:00–13:30 (30m)',0,X'81A7656E747269657381B034383436663437386564356363646434C0');
INSERT INTO "steps" VALUES(4,'Started reading from 13:00',0,X'82A7656E747269657382B039396564613534336366353734313033C0B0343834366634373865643563636464349EB034383436663437386564356363646434CEB3EC7A05CE69B15940CD0E10CE69B16048CD0E10A0A57479706564CE69B16750C0C0C0C0C0AA746F6D6273746F6E657381B034383436663437386564356363646434C0');
INSERT INTO "steps" VALUES(5,'Renamed tea to thé',0,X'82AA6163746976697469657381CE8E86D7B396CE8E86D7B3A3746561A5627265616BA46E616D65A72362316530373000A56E616D657381A47468C3A9C0');
INSERT INTO "steps" VALUES(6,'Set work to at least 2h a day',0,X'81A5676F616C7381B73133393736343734383920646179206174206C65617374C0');
CREATE TABLE "task_names" (
   "id" INTEGER PRIMARY KEY,
   "activity" INTEGER NOT NULL
);
CREATE TABLE "tasks" (
   "id" INTEGER PRIMARY KEY NOT NULL,
   "centre" BLOB NOT NULL,
   "description" TEXT NOT NULL,
   "brief" TEXT NOT NULL,
   "times" INTEGER NOT NULL
);
CREATE TABLE "tasks_learnt" (
   "edition" INTEGER,
   "next_number" INTEGER
);
INSERT INTO "tasks_learnt" VALUES(0,1);
CREATE TABLE "tombstones" (
   "id" TEXT PRIMARY KEY,
   "deleted" INTEGER NOT NULL
);
INSERT INTO "tombstones" VALUES('4846f478ed5ccdd4',1773234000);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE UNIQUE INDEX "idx_entries_start"
    ON "entries" ("start");
CREATE UNIQUE INDEX "idx_notices_key"
    ON "notices" ("key");
CREATE INDEX "idx_notices_matters_until"
    ON "notices" ("matters_until");
CREATE UNIQUE INDEX "idx_actions_device_id_status"
    ON "actions" ("device_id", "status");
CREATE UNIQUE INDEX "idx_events_millis_action_nth"
    ON "events" ("millis", "action", "nth");
CREATE INDEX "idx_occurrences_start"
    ON "occurrences" ("start");
COMMIT;
PRAGMA user_version = 5;
