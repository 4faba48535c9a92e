/**
 * Who may call each query, mutation and subscription: the lowest role, as a signed-in user or an API key.
 * "in person" leaves API keys out. Whose things a caller may then touch is in leaks.test.ts.
 */
export const RULES = {
  anybody: `
    me login registrationOpen register verifyEmail requestPasswordReset resetPassword
    articles article articleBySlug articlePreview articleAdded recordView categories comment source
    search searchCompletions narrowingTerms searchClusters archive ask entity entityTypes stories story
    periodicals periodical paymentMethods currencies adapters`,

  'READER in person': `
    logout changePassword deleteMyAccount myData
    myComments postComment editComment rateArticle
    mySubscriptions subscribe updateSubscription deleteSubscription receivesDigests setReceivesDigests
    myInterests recommendations clearReadingHistory placeOrder myOrders keptCopy
    topics topic createTopic judgeArticles undoJudgments deleteTopic`,

  READER: `deleteComment`,

  'READER in person, or MODERATOR': `orders order cancelOrder task tasks`,

  'AUTHOR in person, or MODERATOR': `assignments`,

  'AUTHOR in person': `
    createArticle notices markNoticesRead acceptAssignment declineAssignment completeAssignment`,

  AUTHOR: `
    articleFacet digests digest assignment searchSources saveSearchResults statistics ratingWeights newsroomEvent
    updateArticle submitArticle trash trashArticle restoreArticle createPreviewLink revokePreviewLink
    revisions revisionDifference restoreArticleRevision`,

  MODERATOR: `
    users authors updateAuthorProfile moderatorRatings moderationQueue moderationCounts setStoriesTriaged
    assignDigest distributionPreview distributeDigests withdrawAssignment distributionSettings updateDistributionSettings
    createDigest updateDigest annotateDigestEntry deleteDigest sendDigest digestAudienceCount digestMailing
    digestPlans createDigestPlan updateDigestPlan deleteDigestPlan
    digestSuggestions refreshDigestSuggestions acceptDigestSuggestion dismissDigestSuggestion missedSearches
    requestArticleChanges rejectArticle publishArticle unpublishArticle purgeArticle deleteArticle
    categoryReviewQueue createCategory updateCategory deleteCategory
    setArticleCategories resetArticleCategories setSourceCategories joinDuplicates separateDuplicate
    gazetteer articlesAwaitingAnnotation addGazetteerEntry updateGazetteerEntry deleteGazetteerEntry
    importGazetteer tagPhrase stopWords dictionaryTerms exportOntology
    comments markComment setArticlePrice setPeriodicalPrice markOrderPaid markOrderRefunded createPeriodical deletePeriodical
    setPaymentInstructions
    sources previewRules runSource importContent exportAddress`,

  ADMIN: `
    createUser updateUser apiKeys createApiKey revokeApiKey auditLog jobs retryJob
    addSource updateSource pauseSource resumeSource deleteSource previewSource scheduleSearch setCrawlerTopic
    proxies addProxy updateProxy deleteProxy testProxy
    webhooks createWebhook updateWebhook rotateWebhookSecret deleteWebhook deliveries replayDelivery
    replayFailedDeliveries
    createEntityType deleteEntityType importOntology addStopWords removeStopWords
    createDictionaryTerm updateDictionaryTerm deleteDictionaryTerm
    rebuildSearchIndex reanalyseArticles setRatingWeights`,
};
