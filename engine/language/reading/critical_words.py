"""The English words of critical statements, by kind. They are folded, and have no apostrophes."""


def _phrases(listing: str) -> tuple[str, ...]:
    """Phrases are separated by spaces, and the words of one are joined by hyphens."""
    return tuple(phrase.replace("-", " ") for phrase in listing.split())


KINDS = {
    "ALLERGY": _phrases("""
        allergy allergies allergic alergic alergy allergen allergens intolerance intolerances intolerant
        anaphylaxis anaphylactic hypersensitivity
    """),
    "CONDITION": _phrases("""
        diabetes diabetic prediabetes prediabetic t1d t2d hypoglycemia hypoglycaemia hypoglycemic hypos
        epilepsy epileptic seizure seizures convulsions narcolepsy migraine migraines vertigo menieres asthma
        asthmatic copd emphysema cystic-fibrosis sleep-apnea sleep-apnoea bronchiectasis coeliac celiac
        celiacs crohns colitis ibs ibd irritable-bowel gerd acid-reflux gastroparesis diverticulitis
        pancreatitis ulcer ulcers dysphagia gallstones kidney-stones gout cirrhosis hepatitis hep-b hep-c
        hypertension hypertensive hypotension high-blood-pressure low-blood-pressure high-bp high-cholesterol
        angina arrhythmia afib a-fib atrial-fibrillation tachycardia cardiomyopathy long-qt heart-attack
        heart-murmur cardiac-arrest aneurysm dvt blood-clot blood-clots embolism thrombosis a-stroke
        two-strokes mini-stroke my-stroke his-stroke her-stroke haemophilia hemophilia haemophiliac
        hemophiliac von-willebrand sickle-cell thalassemia thalassaemia anemia anaemia anemic anaemic g6pd pku
        phenylketonuria favism porphyria factor-v malignant-hyperthermia alpha-gal mcas mast-cell cancer
        leukemia leukaemia lymphoma melanoma myeloma tumor tumour hiv ckd lupus sarcoidosis immunocompromised
        immunosuppressed immunodeficiency neutropenic addisons adrenal-insufficiency hypothyroid
        hypothyroidism hyperthyroid hyperthyroidism hashimotos underactive-thyroid overactive-thyroid
        multiple-sclerosis parkinsons alzheimers dementia huntingtons myasthenia motor-neurone cerebral-palsy
        muscular-dystrophy spina-bifida down-syndrome downs-syndrome aphasia arthritis osteoarthritis
        osteoporosis fibromyalgia neuropathy scoliosis sciatica herniated-disc slipped-disc ehlers-danlos
        marfan chronic-fatigue cfs long-covid endometriosis pcos eczema psoriasis glaucoma
        macular-degeneration brain-injury paraplegic quadriplegic tetraplegic amputee bipolar schizophrenia
        schizoaffective psychosis ptsd cptsd ocd adhd autism autistic dyslexia dyslexic depression
        panic-attacks agoraphobia claustrophobia anorexia anorexic bulimia bulimic arfid alcoholism
        preeclampsia pre-eclampsia colorblind colourblind color-blind colour-blind hard-of-hearing
        hearing-loss hearing-impaired hearing-impairment visually-impaired visual-impairment partially-sighted
        legally-blind registered-blind low-vision deafblind disability limited-mobility reduced-mobility
        raynauds
    """),
    "DRUG": _phrases("""
        insulin metformin ozempic wegovy mounjaro lantus humalog novorapid glucagon gliclazide jardiance
        warfarin coumadin heparin eliquis xarelto clopidogrel plavix blood-thinner blood-thinners
        anticoagulant anticoagulants beta-blocker beta-blockers statin statins lipitor digoxin amiodarone
        furosemide diuretic diuretics spironolactone nitroglycerin gtn levothyroxine thyroxine synthroid
        carbimazole methimazole lithium sertraline zoloft prozac lexapro citalopram escitalopram venlafaxine
        effexor bupropion wellbutrin mirtazapine trazodone aripiprazole risperidone seroquel phenelzine
        antidepressant antidepressants antipsychotic antipsychotics ssri ssris maoi maois xanax valium
        adderall ritalin vyvanse concerta methylphenidate lamotrigine lamictal keppra levetiracetam valproate
        epilim topiramate phenytoin phenobarbital gabapentin pregabalin anticonvulsants prednisone
        prednisolone hydrocortisone methotrexate azathioprine tacrolimus humira hydroxychloroquine
        immunosuppressant immunosuppressants antiretrovirals tamoxifen letrozole chemo chemotherapy
        radiotherapy dialysis hrt isotretinoin accutane allopurinol donepezil levodopa methadone suboxone
        buprenorphine naltrexone antabuse disulfiram morphine oxycodone tramadol salbutamol albuterol ventolin
        symbicort montelukast inhaler inhalers puffer nebuliser nebulizer anti-rejection mood-stabiliser
        mood-stabilisers mood-stabilizer mood-stabilizers epipen epipens epi-pen epi-pens auto-injector
        autoinjector auto-injectors adrenaline-pen jext
    """),
    "REMEDY": _phrases("""
        penicillin amoxicillin antibiotic antibiotics sulfa sulpha codeine aspirin ibuprofen naproxen nsaids
        anti-inflammatories painkiller paracetamol acetaminophen tylenol advil painkillers opioids opiates
        steroids anaesthetic anesthetic anaesthesia anesthesia contrast-dye antihistamines decongestants
    """),
    "MEDICINE": _phrases("""
        medication medications meds medicine medicines tablet tablets pill pills capsule capsules prescription
        prescriptions injection injections infusion infusions dose doses dosage puffs eye-drops
    """),
    "AID": _phrases("""
        pacemaker defibrillator stent stents shunt cochlear-implant cochlear-implants insulin-pump
        glucose-monitor cgm cpap stoma ostomy colostomy ileostomy catheter feeding-tube tracheostomy
        heart-valve mechanical-valve prosthetic prosthesis hip-replacement knee-replacement artificial-hip
        wheelchair wheel-chair powerchair power-chair mobility-scooter rollator zimmer walking-frame
        walking-stick white-cane crutches hearing-aid hearing-aids guide-dog service-dog assistance-dog
        service-animal screen-reader braille medical-alert medic-alert oxygen-tank oxygen-concentrator
    """),
    "PREGNANCY": _phrases("pregnant preggers pregnancy trimester breastfeeding breast-feeding"),
    "ALLERGEN": _phrases("""
        nut nuts peanut peanuts cashew cashews walnut walnuts almond almonds hazelnut hazelnuts pecans
        pistachio pistachios sesame tahini shellfish seafood shrimp prawn prawns crab crayfish hornet hornets
        poppy-seeds lobster mussels oysters gluten wheat dairy lactose milk egg eggs soy soya mustard celery
        lupin sulphites sulfites buckwheat clams squid scallops msg nickel mould mold peanut-oil peanut-butter
        kiwi strawberries fava broad-beans grapefruit latex bee bees wasp wasps sting stings stung pollen
    """),
    "REACTION": _phrases("""
        hives welts rash rashes blisters wheeze wheezes wheezing wheezy swell swells swelling swollen swelled
        vomit vomits vomiting throw-up throws-up throwing-up violently-ill violently-sick palpitations faint
        faints fainting pass-out passes-out black-out blacks-out convulse puff-up puffs-up stop-breathing
        stops-breathing cant-breathe cannot-breathe struggle-to-breathe struggles-to-breathe trouble-breathing
        difficulty-breathing stopped-breathing couldnt-breathe fighting-for-breath gasping go-blue goes-blue
        turn-blue turns-blue into-shock seize seizes seize-up blackouts keel-over blister bleed bleeds
        collapse collapses swell-up swells-up break-out breaks-out
    """),
    "ORGAN": _phrases("""
        heart cardiac kidney kidneys renal liver lung lungs thyroid spleen pancreas bowel immune autoimmune
        arteries aorta adrenal pituitary colon intestine marrow ticker spinal spine respiratory neurological
        bleeding clotting blood-pressure blood-sugar blood-sugars bp
    """),
    "HOSPITAL": _phrases("""
        hospital hospitalise hospitalised hospitalize hospitalized ambulance paramedics casualty the-er a-e
        999 911 emergency-room emergency-department intensive-care icu ventilator
    """),
    "DOCTOR": _phrases("""
        doctor doctors doc gp cardiologist neurologist oncologist psychiatrist surgeon allergist vet midwife
    """),
    "VICE": _phrases("""
        alcohol booze drink drinking drugs heroin cocaine meth fentanyl oxy gambling gamble gambled betting
        bookies casino casinos
    """),
    "DAILY": _phrases("""
        daily nightly twice-a-day once-a-day times-a-day every-day each-day every-morning each-morning
        every-night each-night every-evening each-evening morning-and-night morning-and-evening at-bedtime
        before-bed at-night in-the-morning with-breakfast with-dinner with-meals before-meals with-every-meal
        once-a-week every-week weekly for-life
    """),
    "SPAN": _phrases("day days week weeks month months year years decade decades yrs"),
    "NO_LIMIT": _phrases("cant-wait cannot-wait cant-believe cant-imagine cant-decide cant-afford cant-bear"),
    "CANNOT": _phrases("""
        cant cannot can-not can-never mustnt must-not must-never unable-to not-able-to not-allowed
        not-allowed-to isnt-allowed can-no-longer can-barely can-hardly not-supposed-to
    """),
    "KIN": _phrases("""
        son sons daughter daughters kid kids child childs children baby toddler boy girl twins youngest eldest
        oldest little-one stepson stepdaughter grandson granddaughter wife wifes husband husbands partner
        partners spouse girlfriend boyfriend fiance fiancee mother mothers mum mums mom moms father fathers
        dad dads grandma grandmother gran nan grandpa grandfather grandad sister brother dog dogs cat cats
        puppy kitten rabbit horse parrot
    """),
    "OUTSIDER": _phrases("""
        neighbor neighbors neighbour neighbours next-door colleague colleagues coworker coworkers co-worker
        co-workers workmate teammate classmate friend friends buddy my-mate boss bosss manager managers client
        clients customer customers influencer patients a-patient my-patient the-patient my-students a-student
        landlord landlady teacher cousin cousins uncle aunt acquaintance stranger celebrity actor actress
        singer character characters protagonist villain hero heroine narrator a-guy this-guy a-woman a-man
        a-lady someone somebody people
    """),
    "IDIOM": _phrases("""
        pregnant-pause pregnant-silence bitter-pill hard-pill tough-pill chill-pill best-medicine own-medicine
        daily-dose-of dose-of-reality a-stroke-of great-depression tropical-depression tropic-of-cancer
        a-cancer a-bit-ocd so-ocd a-little-ocd lithium-ion lithium-battery lithium-batteries me-a-heart-attack
        nearly-had-a-heart-attack almost-had-a-heart-attack me-an-aneurysm me-an-ulcer adrenaline-rush
        cream-puffs clay-tablets peanut-gallery drink-water drink-more-water me-diabetes good-condition
        great-condition mint-condition me-ptsd tone-deaf deaf-ears blind-spot blind-date blind-to deaf-to
        stone-cold-sober go-nuts going-nuts me-nuts capsule-hotel capsule-hotels capsule-wardrobe time-capsule
        dishwasher-tablets new-tablet drawing-tablet
    """),
}
"""The longest phrase wins, which is how an idiom hides the word inside it."""

CUES = {
    "substance": _phrases("ALLERGEN REMEDY MEDICINE VICE DRUG sugar sugars salt potassium drops patch"),
    "body": _phrases("""
        ORGAN throat airway airways chest skin tongue lips mouth face stomach gut blood bones joint joints
        knee knees hip hips leg legs feet hands arm eyes eyesight sight brain skull body belly thigh breath
        breathe breathing swallow pressure rhythm bump air neck waist ligament finger
    """),
    "harm": _phrases("""
        REACTION HOSPITAL ALLERGY CONDITION AILMENT syndrome disease deficiency risky ruined ill unwell sick
        dangerous danger fatal poison kill killed killing attack attacks reaction reacts trigger triggers fits
        clots pain painful cramps dizzy dizziness breathless numb itch tight shakes shaking choke chokes flare
        flashbacks injury accident floppy falls lumps blotchy itchy itches diarrhoea diarrhea dislocate
        pounding wrecks inflame fall lows admitted shock addictive relapse relapsed starved sores hurt
        threatened threatens scared afraid unsafe violent abusive hooked overdose urges
    """),
    "care": _phrases("""
        DOCTOR AID medical condition disorder diagnosis surgery treatment clinic implant device donor tube
        radiation oxygen glucose implants drinker scan ivf sponsor sober detox court police refuge shelter
        carer mri scanner scanners transfusion transfusions anaesthetist anaesthetists
    """),
    "access": _phrases("stairs steps ramp ramps lift elevator accessible hoist cane captions walk hear"),
    "limit": _phrases("CANNOT DAILY impossible without miss misses skip rely depend stop stops"),
}
"""Words and kinds that mean little alone. The more groups a statement draws on, the more they mean."""

TELLING_CUES = ({"substance", "harm"}, {"substance", "body"}, {"body", "harm"}, {"care", "harm"})
"""Groups that are enough together when there is no probe to ask."""

DRUG_ENDINGS = _phrases("""
    olol opril ipril lapril sartan statin dipine prazole xaban gliptin gliflozin glutide oxetine azepam azolam
    apine triptan tyline thiazide umab imab tinib gatran coumarol grelor parin cainide darone
    phylline peridol peridone giline cypromine ipramine faxine azepine obazam racetam cosamide gabatrin
    stigmine pressin cortisone isolone ethasone olimus sporin sporine phenolate gravir navir fovir mepiride
    semide terol lukast codone morphone barbital dronate retin
""")
"""Generic drug names too many to list end in these."""

AILMENT_ENDINGS = _phrases("ectomy ostomy aemia osemia opathy ystrophy plegia edema matosis ibrosis plexy")
"""So do the names of many conditions and operations. Some are harmless, so these are only cues."""
